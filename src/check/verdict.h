#pragma once

#include <functional>

#include "check/cells.h"
#include "check/figure.h"
#include "report/page.h"

namespace odds::check {

/// A printed figure, and where it stands.
struct Entry {
  std::size_t line;
  std::string row;
  std::string column;
  std::string printed;
  std::optional<Figure> figure;  ///< Nothing if it cannot be read.
};

/// One way to read some entries.
struct Meaning {
  std::string words;
  Fraction scale = 1;  ///< What the truth is multiplied by, for a figure that does not say so itself.
  std::function<Estimate(std::size_t entry)> truth;
};

/// Whether more than two thirds of the entries are right under one of the meanings.
bool fits_most(const std::vector<Entry>& entries, const std::vector<Meaning>& meanings);

class Verdict {
 public:
  /// Checks the entries under the first of the meanings that fit most of them.
  void judge(std::vector<Entry> entries, const std::vector<Meaning>& meanings, const std::string& subject);
  /// Notes the lines that hold numbers but were not read.
  void skip(const Line& line);

  [[nodiscard]] bool passed() const { return faults.empty(); }
  [[nodiscard]] report::Section section(const std::string& title) const;
  [[nodiscard]] std::string json() const;

  struct Fault {
    Entry entry;
    std::string right;
  };

  std::vector<std::string> readings;
  std::vector<Fault> faults;
  std::vector<std::string> notes;

 private:
  [[nodiscard]] std::vector<std::string> all_notes() const;

  std::size_t checked_ = 0;
  std::vector<std::size_t> skipped_;
  std::size_t unread_ = 0;  ///< Those of them that look like rows.
};

}  // namespace odds::check
