#include "io/shared_system.hpp"

#include "deflation/matrix_check.hpp"
#include "deflation/matrix_input.hpp"
#include "deflation/row_order.hpp"

namespace thalweg {

SharedSystem::SharedSystem(Communicator ranks, const Csr& whole)
    : ranks_(std::move(ranks)),
      ownership_(Ownership::even(ranks_, ranks_.max(whole.rows()))),
      is_reordered_(ranks_.any(ranks_.size() > 1 && is_scattered(whole))) {
  order_ = is_reordered_ ? breadth_first_order(whole) : identity_order(whole.rows());
}

template <class T, class Append>
Buffer<T> SharedSystem::send_rows(Offset total, const Append& append) const {
  ByRank<T> outgoing{{}, std::vector<Offset>(ranks_.size())};
  outgoing.items.reserve(total);
  for (int rank = 0; ranks_.is_root() && rank < ranks_.size(); ++rank) {
    const Offset before = std::ssize(outgoing.items);
    for (const Index row : std::span(order_).subspan(ownership_.first(rank), ownership_.count(rank)))
      append(row, outgoing.items);
    outgoing.counts[rank] = std::ssize(outgoing.items) - before;
  }
  return ranks_.exchange(outgoing).items;
}

DistributedMatrix SharedSystem::share(Csr given) const {
  const Communicator alone;
  HaloPlan unshared(alone, Ownership(alone, given.rows()), {});
  DistributedMatrix matrix{std::move(given), std::move(unshared)};
  if (ranks_.size() == 1) return matrix;
  // The solver would name the rows of a fault by their new numbers.
  if (is_reordered_) ranks_.together([&] { check_matrix(matrix); });
  const Csr& whole = matrix.local;
  const auto renumbered = invert_order(order_);
  const auto lengths =
      send_rows<Offset>(whole.rows(), [&](Index row, auto& items) { items.push_back(whole.length(row)); });
  const auto columns = send_rows<GlobalIndex>(whole.entries(), [&](Index row, auto& items) {
    for (const Index column : whole.neighbours(row)) items.push_back(renumbered[column]);
  });
  const auto values = send_rows<double>(whole.entries(), [&](Index row, auto& items) {
    items.insert(items.end(), whole.values.begin() + whole.offsets[row], whole.values.begin() + whole.offsets[row + 1]);
  });
  Buffer<Offset> offsets(lengths.size() + 1, 0);
  std::partial_sum(lengths.begin(), lengths.end(), offsets.begin() + 1);
  return matrix_from_rows(ranks_, offsets, columns.data(), values.data());
}

Buffer<double> SharedSystem::share(std::span<const double> whole) const {
  return send_rows<double>(std::ssize(whole), [&](Index row, auto& items) { items.push_back(whole[row]); });
}

Buffer<double> SharedSystem::collect(std::span<const double> own) const {
  const auto arrived = ranks_.route(own, [](std::size_t) { return 0; }).items;
  Buffer<double> whole(arrived.size());
  for (std::size_t row = 0; row < arrived.size(); ++row) whole[order_[row]] = arrived[row];
  return whole;
}

}  // namespace thalweg
