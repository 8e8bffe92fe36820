// Trees and regions as text and LaTeX.
#pragma once

#include "formula/parameters.h"
#include "report/model/maths.h"

namespace odds::formula {

class Notation {
 public:
  /// The text is as a person writes it, like `3n/(r - 1)`, or else as SymPy reads it.
  Notation(const Box& box, bool for_sympy);

  /// A quotient and a remainder get letters if the trees that are counted keep coming back to their division.
  void count_divisions(const symbolic::Tree& tree);

  report::Formula of(const symbolic::Tree& tree);
  /// Its constraints, solved for a parameter where they can be.
  report::Formula of(const symbolic::Region& region);

  /// Each letter that has stood for a part so far, and that part.
  std::vector<std::pair<report::Formula, report::Formula>> abbreviations;

 private:
  [[nodiscard]] report::Formula symbol(const std::string& name) const;
  [[nodiscard]] report::Formula times(const report::Formula& a, const report::Formula& b) const;
  /// The first of the letters that is not in use, which it then is.
  std::string take_letter(std::string_view letters, const std::string& key);
  report::Formula series(const symbolic::Tree& tree);
  [[nodiscard]] bool reads_index(const symbolic::Tree& tree) const;
  [[nodiscard]] std::string division_key(const symbolic::Tree& tree) const;
  report::Formula abbreviated(const report::Formula& meaning, std::string_view letters);
  report::Formula division(const symbolic::Tree& tree);
  report::Formula between(const std::optional<symbolic::Expr>& low, const symbolic::Expr& subject,
                          const std::optional<symbolic::Expr>& high);

  const Box& box_;
  bool for_sympy_;
  std::map<std::string, std::string> letters_;  ///< For indices and abbreviations, by their keys.
  std::map<std::string, int> divisions_;        ///< How often each was counted.
};

}  // namespace odds::formula
