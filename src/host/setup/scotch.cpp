#include "host/setup/scotch.hpp"

#ifdef THALWEG_SCOTCH

#include <cstdio>
// The header above must come first.
#include <ptscotch.h>

namespace thalweg {
namespace {

template <class Object, void (*release)(Object*)>
struct ScotchObject {
  template <class Init, class... Args>
  explicit ScotchObject(Init init, Args... args) {
    if (init(&object, args...) != 0) fail(ExitCode::other, "PT-Scotch could not start");
  }
  ~ScotchObject() { release(&object); }
  ScotchObject(const ScotchObject&) = delete;
  ScotchObject& operator=(const ScotchObject&) = delete;

  Object object{};
};

}  // namespace

bool has_scotch() { return true; }

Buffer<int> partition_by_scotch(const Communicator& ranks, Graph graph) {
  constexpr double imbalance = 0.02;
  if (!std::in_range<SCOTCH_Num>(ranks.sum(graph.entries())))
    refuse("the mesh has too many edges for this PT-Scotch; build it with 64-bit integers, or refine a coarser mesh");
  const SCOTCH_Num rows = graph.rows();
  const auto entries = static_cast<SCOTCH_Num>(graph.entries());
  Buffer<SCOTCH_Num> offsets(graph.offsets.begin(), graph.offsets.end());
  Buffer<SCOTCH_Num> columns(entries + 1);
  std::ranges::copy(graph.columns, columns.begin());
  graph = {};
  Buffer<SCOTCH_Num> parts(rows + 1);

  // With more threads, PT-Scotch needs MPI_THREAD_MULTIPLE and does not repeat its result.
  ScotchObject<SCOTCH_Context, SCOTCH_contextExit> context(SCOTCH_contextInit);
  SCOTCH_contextOptionSetNum(&context.object, SCOTCH_OPTIONNUMDETERMINISTIC, 1);
  SCOTCH_contextThreadSpawn(&context.object, 1, nullptr);
  SCOTCH_randomReset();
  ScotchObject<SCOTCH_Dgraph, SCOTCH_dgraphExit> plain(SCOTCH_dgraphInit, ranks.handle());
  ScotchObject<SCOTCH_Dgraph, SCOTCH_dgraphExit> bound(SCOTCH_dgraphInit, ranks.handle());
  ScotchObject<SCOTCH_Strat, SCOTCH_stratExit> strategy(SCOTCH_stratInit);
  const bool failed =
      SCOTCH_dgraphBuild(&plain.object, 0, rows, rows, offsets.data(), nullptr, nullptr, nullptr, entries, entries,
                         columns.data(), nullptr, nullptr) != 0 ||
      SCOTCH_contextBindDgraph(&context.object, &plain.object, &bound.object) != 0 ||
      SCOTCH_stratDgraphMapBuild(&strategy.object, SCOTCH_STRATSPEED, ranks.size(), ranks.size(), imbalance) != 0 ||
      SCOTCH_dgraphPart(&bound.object, ranks.size(), &strategy.object, parts.data()) != 0;
  if (ranks.any(failed)) fail(ExitCode::other, "PT-Scotch could not partition the mesh");
  return {parts.begin(), parts.begin() + rows};
}

}  // namespace thalweg

#else

namespace thalweg {

bool has_scotch() { return false; }

Buffer<int> partition_by_scotch(const Communicator& /*ranks*/, Graph /*graph*/) {
  refuse("this build has no PT-Scotch; configure it with -DTHALWEG_SCOTCH=ON, or choose the partitioner \"metis\"");
}

}  // namespace thalweg

#endif
