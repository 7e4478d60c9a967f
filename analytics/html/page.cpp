#include "ogive/analytics/html/page.hpp"

#include <array>
#include <ctime>

#include <fmt/chrono.h>
#include <sodium.h>

#include "ogive/analytics/embedded.hpp"
#include "ogive/analytics/html/brand.hpp"
#include "ogive/analytics/html/text.hpp"

namespace ogive::analytics::html {
namespace {

/// How a content security policy names one inline style or script.
std::string hash_source(std::string_view content) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(content.data()), content.size());
  std::array<char, sodium_base64_ENCODED_LEN(crypto_hash_sha256_BYTES, sodium_base64_VARIANT_ORIGINAL)> text{};
  sodium_bin2base64(text.data(), text.size(), digest.data(), digest.size(), sodium_base64_VARIANT_ORIGINAL);
  return fmt::format("'sha256-{}'", text.data());
}

constexpr std::string_view kDocument = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title} · {kind}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<header><p class="eyebrow">{kind}</p><h1>{title}</h1><p class="muted">{subtitle}</p></header>
<main>
{html}
</main>
<footer>Made with ogive</footer>
{script}</body>
</html>
)";

}  // namespace

std::string render(const Page& page) {
  const std::string style =
      fmt::format("{}{}{}", embedded_file("html/theme.css"), embedded_file("html/report.css"), page.style);
  const std::string policy =
      fmt::format("default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src {}{}",
                  hash_source(style), page.script.empty() ? "" : "; script-src " + hash_source(page.script));
  return fmt::format(kDocument, fmt::arg("policy", policy), fmt::arg("title", escape(page.title)),
                     fmt::arg("kind", escape(page.kind)), fmt::arg("subtitle", escape(page.subtitle)),
                     fmt::arg("style", style), fmt::arg("html", page.html),
                     fmt::arg("script", page.script.empty() ? "" : fmt::format("<script>{}</script>\n", page.script)));
}

std::string with_brand(std::string document, const data::Brand& brand) {
  // Each mark first occurs in the frame, before any text of a user's could hold it.
  const auto insert_after = [&document](std::string_view mark, const std::string& addition) {
    document.insert(document.find(mark) + mark.size(), addition);
  };
  if (const std::string owner = logo_and_name(brand); !owner.empty()) {
    insert_after("<header>", fmt::format(R"(<p class="brand">{}</p>)", owner));
  }
  if (const std::string style = accent_style(brand.colour); !style.empty()) {
    insert_after("</style>", fmt::format("<style>{}</style>", style));
    insert_after("style-src", " " + hash_source(style));
  }
  return document;
}

const char* class_of(Tone tone) {
  constexpr std::array kClasses{"accent", "good", "warning", "bad", "neutral"};
  return kClasses.at(static_cast<std::size_t>(tone));
}

std::string section(std::string_view heading, std::string_view lead, std::string_view html) {
  return fmt::format("<section class=\"card\"><h2>{}</h2>{}\n{}</section>\n", escape(heading),
                     lead.empty() ? "" : fmt::format(R"(<p class="lead">{}</p>)", escape(lead)), html);
}

std::string badge(std::string_view label, Tone tone) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", class_of(tone), escape(label));
}

std::string figures(std::span<const Figure> entries) {
  std::string html = R"(<dl class="figures">)";
  for (const Figure& figure : entries) {
    html += fmt::format(R"(<div class="{}"><dt>{}</dt><dd>{}</dd></div>)", class_of(figure.tone), escape(figure.label),
                        escape(figure.value));
  }
  return html + "</dl>\n";
}

std::string table(std::string_view label, const std::vector<std::string>& headings,
                  const std::vector<std::vector<std::string>>& html_rows) {
  const auto alignment = [&](std::size_t column) {
    return headings.at(column).starts_with('>') ? R"( class="number")" : "";
  };
  std::string html = fmt::format(R"(<div class="scrolls" role="group" aria-label="{}" tabindex="0"><table><thead><tr>)",
                                 escape(label));
  for (std::size_t column = 0; column < headings.size(); ++column) {
    html += fmt::format(R"(<th scope="col"{}>{}</th>)", alignment(column),
                        escape(headings[column].substr(headings[column].starts_with('>') ? 1 : 0)));
  }
  html += "</tr></thead><tbody>\n";
  for (const std::vector<std::string>& row : html_rows) {
    html += "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) {
      html += fmt::format("<td{}>{}</td>", alignment(column), row[column]);
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

std::string date(std::int64_t time) {
  const std::tm parts = fmt::gmtime(static_cast<std::time_t>(time));
  return fmt::format("{} {:%b %Y}", parts.tm_mday, parts);
}

}  // namespace ogive::analytics::html
