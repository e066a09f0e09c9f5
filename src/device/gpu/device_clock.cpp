#include "device/gpu/device_clock.hpp"

namespace thalweg {

DeviceClock::Event DeviceClock::mark() {
  if (spare_.empty()) spare_.push_back(device_.runtime().make_event(true));
  Event event = std::move(spare_.back());
  spare_.pop_back();
  device_.flush();
  event->record(Stream::compute);
  return event;
}

void DeviceClock::stop(int account) {
  // Events this old have long passed, so reading them does not wait.
  constexpr std::size_t most_unread = 256;
  unread_.push_back({std::move(open_.back()), mark(), account});
  open_.pop_back();
  read_until(most_unread);
}

void DeviceClock::read_until(std::size_t left) {
  for (; unread_.size() > left; unread_.pop_front()) {
    auto& [start, end, account] = unread_.front();
    if (account >= std::ssize(accounts_)) accounts_.resize(account + 1);
    accounts_[account] += end->seconds_since(*start);
    spare_.push_back(std::move(start));
    spare_.push_back(std::move(end));
  }
}

double DeviceClock::seconds(int account) {
  read_until(0);
  return account < std::ssize(accounts_) ? accounts_[account] : 0;
}

}  // namespace thalweg
