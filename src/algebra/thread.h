#pragma once

namespace odds {

/// Readies FLINT and GMP for work on the calling thread: the spare integers that FLINT keeps for it are freed
/// when it ends, and within a `Budget` a failed allocation throws `std::bad_alloc`, where they would abort.
void prepare_thread();

}  // namespace odds
