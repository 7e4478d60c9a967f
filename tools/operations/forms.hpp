#pragma once

#include <string>
#include <utility>
#include <vector>

#include "ogive/engine/exam/rules.hpp"
#include "ogive/engine/forms/forms.hpp"
#include "ogive/tools/json/forms.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

struct FormListing : Listing<engine::FormReport> {
  FormListing() = default;
  FormListing(Page page, engine::FormList list)
      : Listing(listing(page, std::move(list.forms))), warnings(std::move(list.warnings)) {}

  std::vector<std::string> warnings;
};

[[nodiscard]] inline Json form_listing_json(const FormListing& listed) {
  Json json = listing_json(listed, form_json);
  json["warnings"] = listed.warnings;
  return json;
}

struct BuildForms {
  static constexpr auto kSummary = "Build named mocks that are equally hard and share few or no questions";
  static constexpr auto to_json = form_listing_json;
  engine::FormOrder order;

  Fields fields() {
    return {required({"count", into(order.count), "N", "How many forms to add", {1, engine::kMostFormsAtOnce}}),
            {"length",
             into(order.length),
             "N",
             "The questions on each (default: the blueprint's, or else up to 50)",
             {1, engine::kLongestSession}},
            {"name", into(order.name), "PREFIX", "What comes before each form's number (default: Practice exam)"},
            {"seed", into(order.seed), "N", "Make whatever is random repeat exactly"}};
  }
  FormListing run(const Context& context) const {
    context.progress("Choosing the questions");
    return {Page{}, engine::build_forms(context.exam(), order)};
  }
};

struct ListForms {
  static constexpr auto kSummary = "List the forms, with their difficulty, overlap and results";
  static constexpr auto to_json = form_listing_json;

  static FormListing run(const Context& context) { return {context.page, engine::list_forms(context.exam())}; }
};

/// What the requests about one form share.
struct OfForm {
  std::string form;

  Fields fields() { return {required({"form", into(form), "NAME"})}; }
};

struct ShowForm : OfForm {
  static constexpr auto kSummary = "Show a form and its questions";
  static constexpr auto to_json = form_with_questions_json;

  auto run(const Context& context) const { return engine::show_form(context.exam(), form); }
};

struct DeleteForm : OfForm {
  static constexpr auto kSummary = "Delete a form that nobody has sat";

  static Json to_json(const std::string& name) { return {{"form", name}}; }
  auto run(const Context& context) const { return engine::delete_form(context.exam(), form); }
};

struct PrintForm : OfForm {
  static constexpr auto kSummary = "Write a form as a paper to print, with an answer sheet and the key";

  HtmlPage run(const Context& context) const { return {engine::print_form(context.exam(), form)}; }
};

}  // namespace ogive::tools
