#pragma once

#include <string>

namespace odds::formula {

/// The name as SymPy's `sympify` reads a symbol: as it is, or like `Symbol('N')` where it would mean
/// something of SymPy's own.
std::string sympy_symbol(const std::string& name);

}  // namespace odds::formula
