#include "comm/halo.hpp"

#include "comm/halo_kernels.hpp"
#include "core/timer.hpp"

namespace thalweg {

SplitRows::SplitRows(const Graph& graph, Index owned_columns) : interior(graph.rows()), all(graph.rows()) {
  const auto ghost = std::ranges::find_if(graph.columns, [&](Index column) { return column >= owned_columns; });
  if (ghost == graph.columns.end()) return;
  const auto row = std::ranges::upper_bound(graph.offsets, ghost - graph.columns.begin()) - graph.offsets.begin() - 1;
  interior = static_cast<Index>(row) / row_alignment * row_alignment;
}

Halo::Halo(Executor& executor, HaloPlan plan)
    : executor_(&executor), plan_(std::move(plan)), sent_rows_(executor, plan_.sent_rows()) {}

void Halo::start(Fields fields) {
  const auto sent = static_cast<Index>(sent_rows_.size());
  Offset words = 0;
  for (const HaloField& field : fields) words += static_cast<Offset>(sent * field.row_bytes / sizeof(Index));
  if (packed_.size() < words) packed_ = Array<Index>(*executor_, words);
  View<Index> packed = packed_;
  for (const HaloField& field : fields) {
    const auto row_words = static_cast<int>(field.row_bytes / sizeof(Index));
    launch(*executor_, sent, PackRows{sent_rows_, {static_cast<const Index*>(field.data)}, packed, row_words});
    const auto posted =
        plan_.post(packed.data, static_cast<char*>(field.data) + plan_.owned() * field.row_bytes, field.row_bytes);
    requests_.insert(requests_.end(), posted.begin(), posted.end());
    packed = packed + Offset{sent} * row_words;
  }
}

void Halo::finish() {
  if (requests_.empty()) return;
  const ScopedTimer timer("halo wait");
  HaloPlan::wait_for(std::exchange(requests_, {}));
}

void reduce_over_ranks(Executor& executor, const Communicator& ranks, View<double> results, int sums, int maxima) {
  if (ranks.size() == 1) return;
  const ScopedTimer timer("reduction");
  std::vector<double> host(sums + maxima);
  executor.download(host.data(), results.data, host.size() * sizeof(double));
  if (sums > 0) ranks.sum_each(std::span(host).first(sums));
  if (maxima > 0) ranks.max_each(std::span(host).last(maxima));
  executor.upload(results.data, host.data(), host.size() * sizeof(double));
}

}  // namespace thalweg
