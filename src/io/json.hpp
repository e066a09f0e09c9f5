// A JSON value. It keeps nlohmann-json, which is slow to compile, in one file.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace thalweg {

class Json {
 public:
  /// An empty object. Keys stay in the order in which they were set.
  Json();
  Json(bool value);
  Json(double value);  ///< Infinities and NaN become null.
  Json(std::int64_t value);
  template <std::integral Integer>
  Json(Integer value) : Json(static_cast<std::int64_t>(value)) {}
  Json(const std::string& text);
  Json(const char* text) : Json(std::string(text)) {}
  static Json array();
  /// Refuses malformed text, naming `source`.
  static Json parse(std::string_view text, std::string_view source);

  Json(const Json& other);
  Json& operator=(const Json& other);
  ~Json();

  Json& set(const std::string& key, const Json& value);
  /// Below the keys of `path` in turn, making the objects that are missing.
  Json& set_within(std::span<const std::string> path, const Json& value);
  Json& push(const Json& value);
  [[nodiscard]] std::string dump() const;

  [[nodiscard]] bool has(const std::string& key) const;
  [[nodiscard]] Json operator[](const std::string& key) const;
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::vector<Json> items() const;
  [[nodiscard]] double number() const;  ///< NaN for null.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string text() const;

 private:
  static Json wrap(const nlohmann::ordered_json& value);

  std::unique_ptr<nlohmann::ordered_json> value_;
};

}  // namespace thalweg
