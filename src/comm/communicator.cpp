#include "comm/communicator.hpp"

#include <cstring>
#include <numeric>

namespace thalweg {
namespace {

/// Counting in items, not bytes, lets a message pass 2 GiB.
class ItemType {
 public:
  explicit ItemType(std::size_t bytes) {
    MPI_Type_contiguous(narrow<int>(bytes), MPI_BYTE, &type_);
    MPI_Type_commit(&type_);
  }
  ~ItemType() { MPI_Type_free(&type_); }
  ItemType(const ItemType&) = delete;
  ItemType& operator=(const ItemType&) = delete;
  operator MPI_Datatype() const { return type_; }

 private:
  MPI_Datatype type_{};
};

struct MessageLayout {
  explicit MessageLayout(const std::vector<Offset>& wide_counts) {
    Offset before = 0;
    for (const Offset count : wide_counts) {
      counts.push_back(narrow<int>(count));
      starts.push_back(narrow<int>(std::exchange(before, before + count)));
    }
  }
  std::vector<int> counts, starts;
};

void copy_items(void* to, const void* from, Offset count, std::size_t item_bytes) {
  if (count > 0) std::memcpy(to, from, count * item_bytes);
}

}  // namespace

Communicator::Communicator(MPI_Comm ranks) {
  MPI_Comm duplicate{};
  MPI_Comm_dup(ranks, &duplicate);
  *this = adopt(duplicate);
}

Communicator Communicator::adopt(MPI_Comm ranks) {
  Communicator owner;
  owner.handle_ = std::shared_ptr<MPI_Comm>(new MPI_Comm(ranks), [](MPI_Comm* handle) {
    int finalised = 0;
    MPI_Finalized(&finalised);
    if (finalised == 0) MPI_Comm_free(handle);
    delete handle;
  });
  MPI_Comm_rank(ranks, &owner.rank_);
  MPI_Comm_size(ranks, &owner.size_);
  return owner;
}

Communicator Communicator::split(int colour) const {
  if (size_ == 1) return *this;
  MPI_Comm part{};
  MPI_Comm_split(handle(), colour, rank_, &part);
  return adopt(part);
}

Communicator Communicator::node() const {
  if (size_ == 1) return *this;
  MPI_Comm part{};
  MPI_Comm_split_type(handle(), MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &part);
  return adopt(part);
}

void Communicator::barrier() const {
  if (size_ > 1) MPI_Barrier(handle());
}

void Communicator::together(const std::function<void()>& work) const {
  if (size_ == 1) return work();
  ExitCode code = ExitCode::success;
  std::string message;
  try {
    work();
  } catch (const Error& error) {
    code = error.code();
    message = error.what();
  } catch (const std::exception& error) {
    code = ExitCode::other;
    message = error.what();
  }
  const int first_failed = min(code == ExitCode::success ? size_ : rank_);
  if (first_failed == size_) return;
  broadcast_items(&code, 1, sizeof(code), first_failed);
  broadcast(message, first_failed);
  throw Error(code, message);
}

Offset Communicator::total(const std::vector<Offset>& counts) {
  return std::accumulate(counts.begin(), counts.end(), Offset{0});
}

std::vector<Offset> Communicator::incoming_counts(const std::vector<Offset>& outgoing) const {
  std::vector<Offset> incoming = outgoing;
  if (size_ > 1) MPI_Alltoall(outgoing.data(), 1, MPI_INT64_T, incoming.data(), 1, MPI_INT64_T, handle());
  return incoming;
}

void Communicator::broadcast_items(void* items, Offset count, std::size_t item_bytes, int root) const {
  if (size_ > 1) MPI_Bcast(items, narrow<int>(count), ItemType(item_bytes), root, handle());
}

void Communicator::gather_items(const void* own, void* all, const std::vector<Offset>& counts,
                                std::size_t item_bytes) const {
  if (size_ == 1) return copy_items(all, own, counts[0], item_bytes);
  const MessageLayout layout(counts);
  const ItemType type(item_bytes);
  MPI_Allgatherv(own, layout.counts[rank_], type, all, layout.counts.data(), layout.starts.data(), type, handle());
}

void Communicator::exchange_items(const void* outgoing, const std::vector<Offset>& outgoing_counts, void* incoming,
                                  const std::vector<Offset>& incoming_counts, std::size_t item_bytes) const {
  if (size_ == 1) return copy_items(incoming, outgoing, outgoing_counts[0], item_bytes);
  const MessageLayout out(outgoing_counts);
  const MessageLayout in(incoming_counts);
  const ItemType type(item_bytes);
  MPI_Alltoallv(outgoing, out.counts.data(), out.starts.data(), type, incoming, in.counts.data(), in.starts.data(),
                type, handle());
}

}  // namespace thalweg
