#pragma once

#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "harness.hpp"

namespace maquette::bench {

// Each prints one table, a row as soon as it is measured.

/// Maquette beside its peers. Returns each benchmark's name and ratio.
std::vector<std::pair<std::string, double>> ComparePeers(const Suite& suite, std::FILE* table);
void ReadGauges(const Suite& suite, std::FILE* table);
/// One thread against all.
void StudyCores(const Suite& suite, std::FILE* table);
/// The scalar fallback against the best instruction set.
void StudySimd(const Suite& suite, std::FILE* table);
/// Time and memory at a tenth of each workload, and at ten times it.
void StudyScaling(const Suite& suite, std::FILE* table);

}  // namespace maquette::bench
