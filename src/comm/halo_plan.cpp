#include "comm/halo_plan.hpp"

namespace thalweg {
namespace {

std::vector<HaloPlan::Message> messages_of(const std::vector<Offset>& counts) {
  std::vector<HaloPlan::Message> messages;
  Offset before = 0;
  for (int rank = 0; rank < std::ssize(counts); before += counts[rank++])
    if (counts[rank] > 0) messages.push_back({rank, narrow<Index>(before), narrow<Index>(counts[rank])});
  return messages;
}

}  // namespace

HaloPlan::HaloPlan(Communicator ranks, Ownership ownership, Buffer<GlobalIndex> ghosts)
    : ranks_(std::move(ranks)), ownership_(std::move(ownership)) {
  ByRank<GlobalIndex> wanted{std::move(ghosts), std::vector<Offset>(ranks_.size())};
  for (const GlobalIndex ghost : wanted.items) ++wanted.counts[ownership_.owner(ghost)];
  const auto asked = ranks_.exchange(wanted);
  for (const GlobalIndex row : asked.items) sent_rows_.push_back(static_cast<Index>(row - ownership_.first()));
  sends_ = messages_of(asked.counts);
  receives_ = messages_of(wanted.counts);
  ghosts_ = std::move(wanted.items);
}

void HaloPlan::carry(const void* packed, void* ghosts, std::size_t row_bytes) const {
  constexpr int tag = 1;
  std::vector<MPI_Request> requests;
  requests.reserve(receives_.size() + sends_.size());
  for (const auto& [rank, first, count] : receives_)
    MPI_Irecv(static_cast<char*>(ghosts) + first * row_bytes, narrow<int>(count * row_bytes), MPI_BYTE, rank, tag,
              ranks_.handle(), &requests.emplace_back());
  for (const auto& [rank, first, count] : sends_)
    MPI_Isend(static_cast<const char*>(packed) + first * row_bytes, narrow<int>(count * row_bytes), MPI_BYTE, rank, tag,
              ranks_.handle(), &requests.emplace_back());
  if (!requests.empty()) MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
}

}  // namespace thalweg
