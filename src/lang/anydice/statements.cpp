#include <fmt/core.h>

#include "base/scoped.h"
#include "lang/anydice/interpreter.h"

namespace odds::anydice {
namespace {

/// An output counts as this many entries towards the size limit.
constexpr double kEntriesPerOutput = 100;

/// As AnyDice shows a variable in a name.
std::string text_of(const Value& value) {
  if (value.is_number()) return std::to_string(value.number());
  if (value.is_sequence()) return size_of(value) == 0 ? "{}" : "{?}";
  const Dice& dice = value.dice();
  if (dice.empty()) return "d{}";
  return fmt::format("{}d{}", dice.count > 1 ? std::to_string(dice.count) : "",
                     dice.sides > 0 ? std::to_string(dice.sides) : "{?}");
}

/// False if the value cannot be told from others.
bool add_to_key(const Value& value, RollSweep::Key& key) {
  key.push_back(static_cast<Outcome>(value.kind()));
  if (value.is_number()) key.push_back(value.number());
  if (value.kind() == Value::Kind::sequence) {
    key.push_back(std::ssize(value.items()));
    key.insert(key.end(), value.items().begin(), value.items().end());
  } else if (value.kind() == Value::Kind::view) {
    const View& view = value.view();
    key.insert(key.end(),
               {address_key(view.owner), static_cast<Outcome>(view.sources), view.descending ? 1 : 0});
    return view.parts.empty() && view.numbers.empty();
  }
  return !value.is_dice() && value.kind() != Value::Kind::pending;
}

}  // namespace

Interpreter::Interpreter(const Program& program, const RunOptions& options, CallDepth call_depth)
    : program_(program),
      options_(options),
      dist_ops_(cache_, options.shortcuts.memory),
      slots_(program.variables.size()),
      constants_(program.constants),
      closes_loops_(call_depth.closes_loops),
      most_depth_(call_depth.depth) {
  callees_.reserve(program.shapes.size());
  for (const std::string& shape : program.shapes) callees_.push_back({.builtin = builtin_for(shape)});
}

std::vector<Output> Interpreter::run() {
  Value none;
  execute(program_.statements, none);
  return std::move(outputs_);
}

void Interpreter::assign(const Statement& statement) {
  Value value = evaluate(statement.values[0]);
  Value& slot = slots_[statement.index];
  slot = value.is_dice() && slot.is_dice() ? dist_ops_.fed_back(slot.dice(), value) : std::move(value);
}

bool Interpreter::execute(const Block& block, Value& result) {
  for (const Statement& statement : block) {
    // Assignments are most of a hot loop, so they skip the call.
    if (statement.kind == Statement::Kind::assign) {
      assign(statement);
    } else if (execute(statement, result)) {
      return true;
    }
  }
  return false;
}

bool Interpreter::execute(const Statement& statement, Value& result) {
  switch (statement.kind) {
    case Statement::Kind::branch: {
      std::size_t taken = 0;
      while (taken < statement.values.size() && !holds(statement.values[taken])) ++taken;
      return taken < statement.blocks.size() && execute(statement.blocks[taken], result);
    }
    case Statement::Kind::loop:
      return loop(statement, result);
    case Statement::Kind::result:
      result = open_ != nullptr ? evaluate_as_term(statement.values[0]) : evaluate(statement.values[0]);
      return true;
    case Statement::Kind::output:
      output(statement);
      return false;
    case Statement::Kind::define: {
      const Function& function = program_.functions[statement.index];
      if (std::exchange(callees_[function.shape].function, &function) != &function) ++version_;
      return false;
    }
    case Statement::Kind::set:
      set(statement);
      break;
    case Statement::Kind::assign:
      assign(statement);
      break;
  }
  return false;
}

bool Interpreter::holds(const Expr& condition) {
  const Value value = evaluate(condition);
  if (value.is_number()) return value.number() != 0;
  if (value.is_sequence()) {
    mistake_at(condition.span, "a condition must be a number, but this is a sequence",
               "compare it, as in `SEQUENCE = 6`, or add it up with `SEQUENCE + 0`");
  }
  mistake_at(condition.span, "a condition must be a number, but this is a die, which is not rolled yet",
             "pass the die to a function whose parameter ends in `:n`: `function: check ROLL:n { if ROLL > 3 "
             "{ result: 1 } result: 0 }`, then `output [check d6]`");
}

/// The numbers that are not chosen yet stay so.
bool Interpreter::loop_over_names(const Statement& statement, Value& result) {
  std::vector<Value> items;
  items.reserve(statement.values[0].operands.size());
  for (const Expr& name : statement.values[0].operands) items.push_back(slots_[name.index]);
  return std::ranges::any_of(items, [&](const Value& item) {
    spend(statement.work);
    slots_[statement.index] = item;
    return execute(statement.blocks[0], result);
  });
}

bool Interpreter::swept_round(const Statement& statement, const Value& over, Outcome place, Value& result) {
  RollSweep::Key& rounds = swept_.rounds;
  const std::size_t outer = rounds.size();
  rounds.insert(rounds.end(), {address_key(&statement), place});
  const Scoped<Outcome> unless_known(swept_.depth, add_to_key(over, rounds) ? swept_.depth : -1);
  if (swept_.depth >= 0 && swept_.sweep->may_merge()) {
    RollSweep::Key state = rounds;
    state.insert(state.begin(), std::ssize(rounds));
    const auto add = [&](std::size_t variable) { return add_to_key(slots_[variable], state); };
    if (std::ranges::all_of(swept_.function->locals, add) && swept_.sweep->merged(std::move(state))) {
      result = 0;
      return true;
    }
  }
  const bool has_ended = execute(statement.blocks[0], result);
  rounds.resize(outer);
  return has_ended;
}

bool Interpreter::loop(const Statement& statement, Value& result) {
  const Expr& list = statement.values[0];
  const auto names_number = [&](const Expr& item) {
    if (item.kind != Expr::Kind::variable) return false;
    const Value& slot = slots_[item.index];
    return slot.is_number() || (slot.kind() == Value::Kind::pending && !slot.source().as_sequence);
  };
  if (list.kind == Expr::Kind::sequence && depth_ != swept_.depth &&
      std::ranges::all_of(list.operands, names_number))
    return loop_over_names(statement, result);
  const Value over = evaluate(list);
  if (!over.is_sequence()) {
    mistake_at(
        list.span, fmt::format("a loop runs over a sequence, but this is {}", kind_of(over)),
        over.is_dice() ? "put it in braces for its outcomes, as in `{d6}`" : "write a range, as in `{1..6}`");
  }
  const std::vector<Outcome>* items = is_too_large_to_list(over) ? nullptr : &items_of(over);
  try {
    for (Outcome place = 1, size = size_of(over); place <= size; ++place) {
      spend(statement.work);
      slots_[statement.index] = items != nullptr ? (*items)[place - 1] : sum_at(over, {&place, 1});
      if (depth_ == swept_.depth ? swept_round(statement, over, place, result)
                                 : execute(statement.blocks[0], result))
        return true;
    }
  } catch (Failure& failure) {
    if (!failure.span) failure.span = list.span;
    throw;
  }
  return false;
}

void Interpreter::output(const Statement& statement) {
  const Value value = evaluate(statement.values[0]);
  Output output{statement.name.empty() ? fmt::format("output {}", outputs_.size() + 1) : statement.name[0],
                statement.values[0].span};
  for (std::size_t i = 1; i < statement.values.size(); ++i) {
    const Value shown = evaluate(statement.values[i]);
    note_use_of_count(shown);
    output.name += text_of(shown) + statement.name[i];
  }
  try {
    spend(1000 + static_cast<double>(output.name.size()));
    reserve({"outputs", kEntriesPerOutput}, static_cast<double>(outputs_.size() + 1), 0);
    const Value roll = value.is_number() ? dist_ops_.as_dice(value) : dist_ops_.die(value);
    const Dice& dice = roll.dice();
    if (dice.empty()) {
      output.notes.push_back(output.name + ": this is the empty die, which has no outcomes.");
    } else {
      output.roll = dice.total();
    }
    if (dice.each.is_in_doubt()) output.doubt = dice.depth_mass().doubt;
    if ((dice.each.limits & ~DepthLimitMass::unset_depth) != 0)
      output.notes.push_back(dice.depth_mass().note(output.name));
  } catch (Failure& failure) {
    failure.span = output.span;
    throw;
  }
  if (limits_in_numbers_ != 0) {
    output.notes.emplace_back(
        "A depth limit cut a die whose outcomes were then listed or whose maximum was taken, so it may "
        "affect any chance from there on.");
  }
  outputs_.push_back(std::move(output));
}

void Interpreter::set(const Statement& statement) {
  ++version_;
  if (statement.setting == Setting::position_order) {
    highest_first_ = statement.index == 1;
    return;
  }
  (statement.setting == Setting::function_depth ? most_depth_ : explode_depth_) =
      std::max<Outcome>(whole_number(statement.values[0], "a depth"), 0);
  if (statement.setting != Setting::function_depth) return;
  too_deep_ = Value::empty_die({.chance = 1, .limits = DepthLimitMass::function_depth});
  closes_loops_ = false;
}

}  // namespace odds::anydice
