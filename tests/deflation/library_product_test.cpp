#include "deflation/model_problem.hpp"
#include "support/environment.hpp"

namespace thalweg::test {
namespace {

TEST(EveryKernel, TakesItsProductFromAVendorsLibrary) {
  const Model cube = Model::grounded_cube(9);
  PressureOptions options;
  set_option(options, "product", "csr");
  if (executor().backend() == Backend::cpu) {
    EXPECT_CONTAINS(failure_of([&] { const PressureSolver solver(executor(), cube.shared(), options); }), "cuSPARSE");
    return;
  }
  const int own_iterations = expect_solved(cube, noise(cube.size())).iterations;
  const auto expect_the_same_iterations = [&] {
    for (const auto format : sparse_format_names) {
      set_option(options, "product", format);
      EXPECT_NEAR(expect_solved(cube, noise(cube.size()), options).iterations, own_iterations, 1) << format;
    }
  };
  if (executor().backend() != Backend::emulated) return expect_the_same_iterations();
  for (const char* library : {"cusparse", "rocsparse"}) {
    if (!std::filesystem::exists(stand_in(library))) continue;
    const Variable file("THALWEG_SPARSE_LIBRARY", stand_in(library));
    expect_the_same_iterations();
  }
}

}  // namespace
}  // namespace thalweg::test
