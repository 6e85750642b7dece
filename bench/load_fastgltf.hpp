#pragma once

#include <functional>

#include "harness.hpp"
#include "load_digest.hpp"
#include "load_workloads.hpp"

namespace maquette::bench {

struct FastGltfLoader {
    Side Loading;
    /// Of the last run's arrays.
    std::function<Digest()> Summarize;
};

/// Only built where fastgltf is installed. It borrows `files`.
FastGltfLoader MakeFastGltfLoader(const GltfFiles& files);

}  // namespace maquette::bench
