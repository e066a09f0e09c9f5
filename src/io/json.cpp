#include "io/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace thalweg {

using nlohmann::ordered_json;

Json::Json() : value_(std::make_unique<ordered_json>(ordered_json::value_t::object)) {}
Json::Json(bool value) : value_(std::make_unique<ordered_json>(value)) {}
Json::Json(double value) : value_(std::make_unique<ordered_json>(value)) {}
Json::Json(std::int64_t value) : value_(std::make_unique<ordered_json>(value)) {}
Json::Json(const std::string& text) : value_(std::make_unique<ordered_json>(text)) {}
Json::Json(const Json& other) : value_(std::make_unique<ordered_json>(*other.value_)) {}
Json::~Json() = default;

Json& Json::operator=(const Json& other) {
  if (this != &other) *value_ = *other.value_;
  return *this;
}

Json Json::wrap(const ordered_json& value) {
  Json wrapped;
  *wrapped.value_ = value;
  return wrapped;
}

Json Json::array() { return wrap(ordered_json::array()); }

Json Json::parse(std::string_view text, std::string_view source) {
  constexpr int max_depth = 64;
  const auto limit_depth = [&](int depth, ordered_json::parse_event_t /*event*/, ordered_json& /*value*/) {
    if (depth > max_depth) refuse("{}: nested more than {} deep", source, max_depth);
    return true;
  };
  try {
    return wrap(ordered_json::parse(text, limit_depth));
  } catch (const ordered_json::exception& error) {
    refuse("{}: {}", source, error.what());
  }
}

Json& Json::set(const std::string& key, const Json& value) {
  (*value_)[key] = *value.value_;
  return *this;
}

Json& Json::set_within(std::span<const std::string> path, const Json& value) {
  ordered_json* inner = value_.get();
  for (const std::string& key : path) {
    // Looking for a key walks through all of them, and the last is the likely one.
    const bool is_last = inner->is_object() && !inner->empty() && std::prev(inner->end()).key() == key;
    inner = is_last ? &inner->back() : &(*inner)[key];
  }
  *inner = *value.value_;
  return *this;
}

Json& Json::push(const Json& value) {
  value_->push_back(*value.value_);
  return *this;
}

std::string Json::dump() const { return value_->dump(2, ' ', false, ordered_json::error_handler_t::replace) + '\n'; }

bool Json::has(const std::string& key) const { return value_->contains(key); }
Json Json::operator[](const std::string& key) const { return wrap(value_->at(key)); }

std::vector<std::string> Json::keys() const {
  std::vector<std::string> names;
  for (const auto& entry : value_->items()) names.push_back(entry.key());
  return names;
}

std::vector<Json> Json::items() const {
  std::vector<Json> values;
  for (const auto& value : *value_) values.push_back(wrap(value));
  return values;
}

double Json::number() const { return value_->is_null() ? std::nan("") : value_->get<double>(); }
bool Json::boolean() const { return value_->get<bool>(); }
std::string Json::text() const { return value_->get<std::string>(); }

}  // namespace thalweg
