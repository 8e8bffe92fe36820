// Modifiers. Each dialect's spellings become the same few modifiers here, with a note wherever another tool
// would read the spelling differently.
#include <fmt/core.h>

#include <algorithm>

#include "base/advice.h"
#include "lang/dice/parse/parser.h"

namespace odds::dice {
namespace {

using Does = Modifier::Kind;

bool counts(const Expr& term) {
  return std::ranges::any_of(term.term->modifiers,
                             [](const Modifier& modifier) { return modifier.kind == Does::count; });
}

void note(Expr& term, std::string text) {
  term.term->notes.push_back(std::move(text));
}

/// For a term whose count or sides are plain numbers.
std::optional<Fraction> plain_operand(const Expr& term, std::optional<std::size_t> operand) {
  const bool plain = operand && term.term->shape == DiceTerm::Shape::numbered &&
                     term.operands[*operand]->kind == Expr::Kind::integer;
  return plain ? std::optional(term.operands[*operand]->number) : std::nullopt;
}

}  // namespace

void Parser::modifiers(Expr& term, std::size_t start) {
  term.term->dialect = dialect_;
  for (bool more = true; more;) {
    const std::size_t before = in_.position();
    in_.skip_labels();
    if (in_.position() > before && is_letter(in_.peek()) &&
        (dialect_ == Dialect::avrae || dialect_ == Dialect::roll20))
      refuse_unlike(in_.next_span(), "reads no modifier after a label", "put the label last");
    if (!in_macro_ && sees_spaced_modifier()) {
      if (!term.term->words_at) term.term->words_at = in_.span_from(start).end;
      in_.skip();
    }
    if (sees_phrase() && is_letter(in_.peek())) break;
    more = dialect_ == Dialect::avrae     ? avrae_modifier(term)
           : dialect_ == Dialect::foundry ? foundry_modifiers(term)
                                          : modifier(term, start);
  }
  term.span = in_.span_from(start);
  if (in_macro_ && dialect_ == Dialect::foundry && in_.peek() == '%')
    refuse_unlike(in_.next_span(), "ignores a `%` that is tight after dice", "put a space before it");
  if (in_macro_ && dialect_ == Dialect::roll20 && is_letter(in_.peek()))
    refuse_unlike(in_.next_span(), "has no such modifier",
                  "its own are !, !!, !p, r, ro, k, kh, kl, d, dh, dl, f, s, cs and cf");
  const bool times = in_.sees("x") && (is_digit(in_.peek(1)) || in_.peek(1) == '(');
  if (times && dialect_ == Dialect::roll20)
    refuse_unlike(in_.next_span(), "does not multiply with `x`", "write `*`");
  if (times) note(term, "Here `x` multiplies, but Foundry explodes with it; `*` and `!` are unambiguous.");
  if (is_letter(in_.peek()) && !times && !sees_phrase()) {
    std::string fix = "the modifiers are !, !!, !p, !o, r, ro, kh, kl, dh, dl, min, max, cs and f";
    if (in_.sees("x")) fix = "explode with `!`, or use " + option_with(Option::dialect, "foundry");
    if (in_.sees("e") || in_.sees("p") || in_.sees("mi") || in_.sees("ma"))
      fix += "; for Avrae's, use " + option_with(Option::dialect, "avrae");
    in_.fail(fmt::format("{} is not a modifier here", in_.next_thing()), fix);
  }
  note_order(term);
}

/// Only what can be nothing else counts: `4d6 d6` lacks a `+`, and `d6 != 3` compares.
bool Parser::sees_spaced_modifier() {
  if (in_.peek() != ' ' && in_.peek() != '\t') return false;
  const std::size_t start = in_.position();
  while (in_.peek() == ' ' || in_.peek() == '\t') in_.advance();
  const auto take_any = [&](std::initializer_list<std::string_view> spellings) {
    return std::ranges::any_of(spellings, [&](std::string_view spelling) { return in_.take(spelling); });
  };
  bool found = false;
  if (take_any({"!!", "!"})) {
    found = in_.peek() != '=';
  } else if (take_any({"kh", "kl", "dh", "dl"})) {
    found = !is_letter(in_.peek());
  } else if (take_any({"ro", "rr", "r", "cs"})) {
    found = is_digit(in_.peek()) || in_.peek() == '<' || in_.peek() == '>' || in_.peek() == '=';
  } else if (take_any({"k", "min", "max"})) {
    found = is_digit(in_.peek());
  }
  in_.seek(start);
  return found;
}

void Parser::note_order(Expr& term) const {
  const std::vector<Modifier>& all = term.term->modifiers;
  const auto has_stage = [&](int stage) {
    return std::ranges::find(all, stage, &Modifier::stage) != all.end();
  };
  const auto place = [](const Modifier& modifier) {
    return modifier.stage() == 2 ? 3 : modifier.stage();
  };  // Clamps and keeps commute.
  if (std::ranges::is_sorted(all, {}, place) && !(has_stage(0) && has_stage(1))) return;
  note(term, term.term->as_written() ? "Modifiers apply in the order written; Roll20 rerolls and explodes "
                                       "first, and rerolls extra rolls too."
                                     : "Rerolls and explosions come first; Foundry and Avrae apply modifiers "
                                       "in the order written (see " +
                                           option_name(Option::dialect) + ").");
}

/// What only changes how Roll20 shows the dice.
bool Parser::roll20_display(Expr& term) {
  const std::size_t before = in_.position();
  if (in_.take("min") || in_.take("max"))
    refuse_unlike(in_.span_from(before), "has no `min` or `max` for dice",
                  "for one die, write it like `{1d20, 0d0+10}kh1`");
  if (in_.take("mt")) {
    mistake_at(in_.span_from(before), "Roll20's `mt` is not supported",
               "count the faces that match with `sets(6d6, 2)`");
  }
  if (in_.take("sa") || in_.take("sd") || in_.take("s")) return true;
  const bool matches = in_.take("m");
  if (matches) in_.take_digits();
  if (!matches && !in_.take("cs") && !in_.take("cf")) return false;
  Modifier unused;
  face_test(term, unused);
  if (!matches) note(term, "In Roll20 `cs` and `cf` only highlight dice, so they change nothing here.");
  return true;
}

bool Parser::modifier(Expr& term, std::size_t start) {
  const std::size_t before = in_.position();
  if (dialect_ == Dialect::roll20 && roll20_display(term)) return true;
  Modifier found;
  if (in_.sees("min") || in_.sees("max")) {
    found.kind = in_.sees("min") ? Does::floor : Does::cap;
    in_.advance(3);
    found.number = modifier_number(term, true);
    if (!found.number) in_.fail("a number must follow, as in `min2` or `max5`");
  } else if (!explosion(term, found, start) && !rerolling(term, found) && !counting(term, found, start) &&
             !keeping(term, found)) {
    return false;
  }
  found.span = in_.span_from(before);
  add_modifier(term, found);
  return true;
}

void Parser::add_modifier(Expr& term, const Modifier& found) const {
  if (term.term->shape >= DiceTerm::Shape::subtotals) {
    if (found.stage() < 2)
      mistake_at(found.span, "a group cannot be rerolled or exploded",
                 "put the modifier on the dice inside, or use `explode(...)`");
    if (found.stage() == 2 && dialect_ == Dialect::avrae)
      mistake_at(found.span, "Avrae has no `mi` or `ma` for a set", "put it on the dice inside");
    if (found.kind == Does::count && !found.number)
      mistake_at(found.span, "a group has no top face to count", "give the number, as in `cs>=10`");
  }
  term.term->modifiers.push_back(found);
}

bool Parser::explosion(Expr& term, Modifier& found, std::size_t start) {
  const std::size_t before = in_.position();
  found.kind = Does::explode;
  if (!in_.take("!")) return false;
  found.compounds = in_.take("!");
  if (in_.peek() == '=' && !in_macro_) {
    const std::string exploded = in_.text_from(start);
    const std::string plain = exploded.substr(0, exploded.size() - 1);
    const bool doubled = in_.take("==") || !in_.take("=");
    const std::string face(in_.take_digits());
    const std::string n = face.empty() ? "(...)" : face;
    mistake_at(in_.span_from(before), "this could be an explosion on one face or a comparison",
               fmt::format("write `{}{}` to explode on {}, or `{} {} {}` to test the total", exploded, n, n,
                           doubled ? exploded : plain, doubled ? "==" : "!=", n));
  }
  found.penetrates = in_.take("p");
  found.once = in_.take("o");
  if (found.once && dialect_ == Dialect::roll20)
    refuse_unlike(in_.span_from(before), "has no way to explode only once");
  face_test(term, found);
  return true;
}

bool Parser::rerolling(Expr& term, Modifier& found) {
  const std::size_t before = in_.position();
  const bool bare = !in_.sees("ro") && !in_.sees("rr");
  found.kind = in_.sees("ro") ? Does::reroll_once : Does::reroll;
  if (dialect_ == Dialect::roll20 && in_.take("rr"))
    refuse_unlike(in_.span_from(before), "has no `rr`", "its `r` rerolls as often as it must");
  if (!in_.take("ro") && !in_.take("rr") && !in_.take("r")) return false;
  const std::size_t test = in_.position();
  if (!face_test(term, found)) {
    if (in_.peek() == '-' && is_digit(in_.peek(1))) {
      in_.fail("this could reroll a negative face or subtract",
               "write `r(-1)` to reroll -1, or `r1 - 1` to subtract");
    }
    found.number = add_operand(term, literal(1, test));
  }
  if (!bare) return true;
  note(term, dialect_ == Dialect::roll20
                 ? "Foundry would reroll only once."
                 : fmt::format("Foundry would reroll only once; `rr{0}` repeats and `ro{0}` rerolls once.",
                               in_.text_from(test)));
  return true;
}

bool Parser::keeping(Expr& term, Modifier& found) {
  const bool keeps = in_.take("k");
  if (!keeps && !in_.take("d")) return false;
  const bool high = in_.take("h");
  const bool low = !high && in_.take("l");
  const std::size_t number = in_.position();
  const std::vector<Modifier>& earlier = term.term->modifiers;
  if (keeps) {
    found.kind = low ? Does::keep_lowest : Does::keep_highest;
  } else {
    found.kind = high ? Does::drop_highest : Does::drop_lowest;
  }
  found.number = modifier_number(term, false);
  const std::optional<Fraction> dice = plain_operand(term, 0);
  if (!keeps && !high && !low && earlier.empty() && dice && plain_operand(term, found.number) > dice) {
    mistake_at(in_.span_from(number - 1), "this drops more dice than there are",
               "for a rolled number of dice, write it like `(d4)d6`");
  }
  if (keeps && !high && !low && found.number) {
    note(term, fmt::format("Avrae would keep the dice that show {0}; `kh{0}` is unambiguous.",
                           in_.text_from(number)));
  }
  return true;
}

bool Parser::counting(Expr& term, Modifier& found, std::size_t start) {
  const std::size_t before = in_.position();
  const std::string dice_text = in_.text_from(start);
  found.kind = Does::count;
  if (in_.take("cs")) {
    if (!face_test(term, found)) in_.fail("counting needs a test, as in `cs>=8`");
    const std::string test = in_.text_from(before + 2);
    note(term, fmt::format("In Roll20 `cs` and `cf` only highlight; there, `{}{}{}` counts dice.", dice_text,
                           is_digit(test[0]) ? "=" : "", test));
    return true;
  }
  if (counts(term) && in_.take("f")) {
    found.kind = Does::subtract;
    if (!face_test(term, found)) in_.fail("subtracting failures needs a test, as in `f1`");
    return true;
  }
  if (counts(term) || (in_.peek() != '<' && in_.peek() != '>' && in_.peek() != '=') || in_.sees("=="))
    return false;
  // A tight comparison counts in Roll20, and anywhere when failures or an explosion follow. Look ahead
  // without parsing.
  comparison_sign();
  in_.take("-");
  const std::size_t number = in_.position();
  if (in_.sees("[[")) in_.seek(end_of_inline_roll(in_.text(), number).value_or(number));
  in_.skip_parenthesised();
  in_.take_digits();
  const bool numbered =
      in_.position() > number && (lower(in_.peek()) != 'd' || in_macro_) && in_.peek() != '.';
  if (dialect_ == Dialect::roll20 && in_.position() == number && is_valid_name(in_.word())) {
    mistake_at(in_.span_between(before, number + in_.word().size()),
               "this could count the dice, as Roll20 does with a number here, or test their total",
               fmt::format("write `{0}{1}({2})` to count, or `{0} {1} {2}` for the total", dice_text,
                           in_.text_from(before), in_.word()));
  }
  const bool goes_on = in_.sees("f") || (in_.sees("!") && !in_.sees("!="));
  const bool counted = numbered && (dialect_ == Dialect::roll20 || goes_on);
  const std::string test = in_.text_from(before);
  const std::size_t sign = test.find_first_not_of("<>=");
  in_.seek(before);
  if (numbered && !goes_on) {
    const std::string spaced = fmt::format("{} {} {}", dice_text, test.substr(0, sign), test.substr(sign));
    note(term, counted ? fmt::format("Other tools would test the total; that is `{}`.", spaced)
                       : fmt::format("This tests the total, but Roll20 would count dice; write `{}` for the "
                                     "total or `{}cs{}` to count.",
                                     spaced, dice_text, test));
  }
  return counted && face_test(term, found);
}

bool Parser::face_test(Expr& term, Modifier& found) {
  const std::size_t before = in_.position();
  const std::optional<Op> op = in_.peek() == '!' ? std::nullopt : comparison_sign();
  const std::size_t number = in_.position();
  found.number = modifier_number(term, op.has_value());
  if (!found.number) {
    if (!op) return false;
    mistake_at(in_.span_from(before), "a test on faces needs a number tight after it",
               "write it like `>=5` or `>=(name)`; to test the total, put a space before the sign");
  }
  found.test = op.value_or(Op::equal);
  if (found.test != Op::greater && found.test != Op::less) return true;
  const bool above = found.test == Op::greater;
  const Expr& face = *term.operands[*found.number];
  const std::string written = in_.text_from(number);
  if (dialect_ == Dialect::roll20) {
    found.test = above ? Op::at_least : Op::at_most;
    note(term, fmt::format("Other tools would leave out {0} itself; `{1}={0}` is unambiguous.", written,
                           above ? '>' : '<'));
  } else if (dialect_ != Dialect::avrae) {
    const std::string next = face.kind == Kind::integer
                                 ? (face.number + (above ? 1 : -1)).to_string()
                                 : fmt::format("({} {} 1)", written, above ? '+' : '-');
    note(term, fmt::format("Roll20 would include {} itself; `{}={}` is unambiguous.", written,
                           above ? '>' : '<', next));
  }
  return true;
}

std::optional<std::size_t> Parser::modifier_number(Expr& term, bool may_be_negative) {
  const std::size_t start = in_.position();
  if (in_.peek() == '(' || in_.sees("[[")) {
    const bool inline_roll = in_.take("[[") || !in_.take("(");
    const Scanner::Unfinished inside(in_);
    ExprPtr number = expression();
    expect_closing(inline_roll ? "]]" : ")", start);
    return add_operand(term, std::move(number));
  }
  const bool negative = may_be_negative && in_.peek() == '-' && is_digit(in_.peek(1)) && in_.take("-");
  const std::string digits(in_.take_digits());
  if (digits.empty()) return std::nullopt;
  ExprPtr number = make(Kind::integer, start);
  number->number = negative ? -Integer::parse(digits) : Integer::parse(digits);
  return add_operand(term, std::move(number));
}

}  // namespace odds::dice
