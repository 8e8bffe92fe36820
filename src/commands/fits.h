// What `fit` has to say, in each form.
#pragma once

#include "commands/job.h"
#include "fit/search.h"

namespace odds {

struct FitResults {
  std::vector<fit::Fit> fits;  ///< There is at least one.
  std::vector<fit::Fit> simpler;
  std::string searched;  ///< A sentence.
};

report::Document document_of(const fit::Target& target, const FitResults& found, const Job& job);

}  // namespace odds
