#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "ogive/data/blueprint/toml_values.hpp"
#include "ogive/data/records/assembly_rules.hpp"

namespace ogive::data {

/// Reads a blueprint's keys on assembly. Any fault throws Error::invalid with its line.
class AssemblyReader {
 public:
  explicit AssemblyReader(std::string file) : file_(std::move(file)) {}

  /// False if the key is none of its own.
  bool read(std::string_view key, const toml::node& value);
  [[nodiscard]] const AssemblyRules& rules() const { return rules_; }

 private:
  [[noreturn]] void refuse(const toml::node& value, std::string_view cause) const;
  [[noreturn]] void refuse_key(const std::string& key, const toml::node& value, std::string_view of,
                               const std::vector<std::string>& known) const;
  [[nodiscard]] int read_count(std::string_view key, const toml::node& value, int least) const;
  [[nodiscard]] AttributeValue read_value(const toml::node& value) const;
  [[nodiscard]] Condition read_condition(const std::string& attribute, const toml::node& value) const;
  [[nodiscard]] CountRule read_constraint(const toml::node& value) const;
  void read_constraints(const toml::node& value);
  [[nodiscard]] IdList read_ids(std::string_view key, const toml::node& value) const;
  [[nodiscard]] std::vector<IdList> read_id_lists(std::string_view key, const toml::node& value) const;
  void read_passages(const toml::node& value);

  std::string file_;
  AssemblyRules rules_;
};

}  // namespace ogive::data
