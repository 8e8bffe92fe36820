#pragma once

#include <functional>

#include "arguments.h"

namespace cli {

/// Makes a program of a word on the command line. Nothing if there is none in it to run.
using Reader = std::function<std::optional<oddsmith::Source>(const std::string&)>;

bool is_command(const std::string& word);

/// Does what the call asks, but prints nothing.
oddsmith::Report answer(const Call& call, const Reader& read = nullptr);

/// Runs the files again whenever one is saved, until Ctrl-C.
[[noreturn]] void watch(Call call);

/// The interactive prompt. Returns the exit status.
int prompt(const Call& call);

/// A script for `bash`, `zsh` or `fish`.
std::string completions_for(const std::string& shell);

}  // namespace cli
