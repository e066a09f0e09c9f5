// A vector in single precision, padded so that one aligned load fetches it. Kernels see a Vec3.
#pragma once

namespace thalweg {

struct alignas(16) SingleVector {
  float x, y, z, unused;
};

}  // namespace thalweg
