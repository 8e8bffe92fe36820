// Reads the files that programs import.
#pragma once

#include <memory>
#include <mutex>
#include <set>

#include "arguments.h"

namespace cli {

/// The paths that a call has tried to import, whether or not they were there.
struct ImportedPaths {
  std::mutex mutex;
  std::set<std::string> paths;
};

/// Lets the call's programs import files.
std::shared_ptr<ImportedPaths> allow_imports(Call& call);

}  // namespace cli
