#include "io/timeline.hpp"

#include "io/json.hpp"

namespace thalweg {

Timeline::Timeline(Communicator ranks, const TimerTree& tree) : ranks_(std::move(ranks)), tree_(tree) {
  ranks_.barrier();
  clock_ = {};
}

void Timeline::opened(int /*phase*/) { starts_.push_back(clock_.seconds()); }

void Timeline::closed(int phase) {
  // The start of a long run is kept, so that the trace stays small enough to open. Outer phases always are.
  constexpr std::size_t most_spans = 500'000;
  if (spans_.size() < most_spans / ranks_.size() || starts_.size() == 1)
    spans_.push_back({phase, starts_.back(), clock_.seconds()});
  starts_.pop_back();
}

std::string Timeline::trace() const {
  std::vector<std::string> names;
  for (const auto& phase : tree_.phases()) names.push_back(Json(std::string(phase.name)).dump());
  for (std::string& name : names) name.erase(name.rfind('"') + 1);
  std::string own = fmt::format(R"({1}{{"ph":"M","name":"process_name","pid":{0},"args":{{"name":"rank {0}"}}}})",
                                ranks_.rank(), ranks_.is_root() ? "" : ",\n");
  for (const auto& [phase, start, end] : spans_)
    own += fmt::format(
        ",\n"
        R"({{"ph":"X","name":{},"pid":{},"tid":0,"ts":{:.3f},"dur":{:.3f}}})",
        names[phase], ranks_.rank(), 1e6 * start, 1e6 * (end - start));
  const auto all = ranks_.concatenate<char>(own);
  return "{\"traceEvents\":[\n" + std::string(all.begin(), all.end()) + "\n]}\n";
}

}  // namespace thalweg
