// A vector of floats, padded so that one aligned load fetches it. Kernels see a Vec3, or an Interleaved.
#pragma once

namespace thalweg {

struct alignas(16) SingleVector {
  float x, y, z, unused;
};

}  // namespace thalweg
