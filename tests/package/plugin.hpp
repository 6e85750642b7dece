#pragma once

#include <string>

/// Draws the running character of `folder`, with the effect of that name unless it is empty.
/// Returns how many pixels it covers. The recording back end covers none.
long DrawCharacter(const std::string& folder, const std::string& effect, bool isRecording);
