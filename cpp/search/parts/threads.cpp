#include "search/parts/threads.hpp"

#include <utility>

namespace bestmove {

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
  constexpr std::size_t kStackBytes = 8 << 20;
  const auto run = [](void* self) -> void* {
    static_cast<Thread*>(self)->work_();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const int fault = pthread_create(&id_, &attributes, run, this);
  pthread_attr_destroy(&attributes);
  if (fault) throw std::system_error(fault, std::generic_category());
}

}  // namespace bestmove
