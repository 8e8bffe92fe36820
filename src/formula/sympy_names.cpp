#include "formula/sympy_names.h"

#include <algorithm>

namespace odds::formula {
namespace {

constexpr std::size_t kLongestListed = 8;
constexpr std::size_t kLongestListedWithCapitals = 3;

/// The short names that SymPy 1.14 and Python keep for themselves.
constexpr std::string_view kTaken =
    " Abs Add And CC Chi Ci E E1 EX Ei Eq FF FU GF Ge Gt I ITE Id Idx LC LM LT Le Li Lt Max Min Mod Mul N"
    " Ne Nor Not O Or Pow Q QQ RR Ray Rel Rem S Set Shi Si Sum Xor Ynm ZZ Znm abs acos acosh acot acoth"
    " acsc acsch adjoint airyai airybi aiter algebras all and andre anext any apart appellf1 arg arity as"
    " ascii asec asech asin asinh ask assert assuming async atan atan2 atanh await banded bell besseli"
    " besselj besselk bessely beta betainc bin binomial blockcut break cacheit calculus callable cancel"
    " capture cartes catalan cbrt ccode ceiling centroid checksol chr class collect combsimp comp compile"
    " compose concrete content continue cos cosh cot coth csc csch cse cxxcode def deg degree del delattr"
    " denom det diag diff digamma dir discrete div divisors divmod doctest dotprint dsolve elif else epath"
    " erf erf2 erf2inv erfc erfcinv erfi erfinv euler eval evalf evaluate except exec exp expand expint"
    " exquo external eye factor false fcode ff fft field finally flatten floor for format fps frac"
    " fraction fresnelc fresnels from fu fwht gamma gcd gcdex genocchi geometry getattr gff global globals"
    " grevlex grlex groebner group gruntz hankel1 hankel2 harmonic hasattr hash hermite hessian hex hn1"
    " hn2 horner hyper id idiff if ifft ifwht igcd igrevlex igrlex ilcm ilex im imageset import in input"
    " intt invert is isolate isprime iter jacobi jn jscode laguerre lambda lambdify latex lcm legendre len"
    " lerchphi lex li limit linsolve ln locals log loggamma lucas marcumq mathieuc mathieus mathml max"
    " maximum meijerg min minimum minpoly mobius monic motzkin nan next nfloat nonlocal not nroots nsolve"
    " ntheory ntt numer oct ones oo open or ord ord0 ordered parsing pass pdiv pdsolve per pexquo pi plot"
    " plotting polarify poly polylog polys posify pow powsimp pprint pquo prefixes prem pretty preview"
    " prime primenu primepi print printing prod product public pycode python quo rad radsimp raise ratsimp"
    " rcode rcollect re reduced refine release rem repr reshape residue return rf ring root rootof roots"
    " round rsolve sec sech sequence series setattr seterr sfield shape sieve sift sign signsimp simplify"
    " sin sinc sinh solve solveset sorted sqf sqrt srepr sring sstr sstrrepr sturm subsets sum symarray"
    " symbols sympify take tan tanh tensor test textplot threaded timed together totient trace trailing"
    " trigamma trigsimp true trunc try use var vars vfield viete vring while with xfield xring yield yn"
    " zeros zeta zoo ";

}  // namespace

std::string sympy_symbol(const std::string& name) {
  const bool has_capitals = std::ranges::any_of(name, [](char c) { return c >= 'A' && c <= 'Z'; });
  const bool may_be_unlisted = name.size() > (has_capitals ? kLongestListedWithCapitals : kLongestListed) ||
                               name.find('_') != std::string::npos;
  return may_be_unlisted || kTaken.find(" " + name + " ") != std::string_view::npos ? "Symbol('" + name + "')"
                                                                                    : name;
}

}  // namespace odds::formula
