#include "lang/dice/shared_lets.h"

#include <algorithm>
#include <map>

#include "base/budget.h"
#include "lang/dice/builtins.h"

namespace odds::dice {
namespace {

class LetSharer {
 public:
  explicit LetSharer(const Program& program) : lets_(program.lets) {
    for (const Builtin& builtin : builtins()) {
      if (builtin.is_question()) questions_.emplace(builtin.name);
    }
    for (const auto& definition : program.definitions) questions_.erase(definition->name);
    for (std::size_t i = 0; i < lets_.size(); ++i) places_[lets_[i]->name].push_back(i);
  }

  /// `visible` is how many of the `let`s come before the roll.
  void put_inside(ExprPtr& roll, std::size_t visible) {
    std::set<std::size_t> needed;
    find_reads(*roll, visible, needed);
    std::vector<std::unique_ptr<DepthGuard>> levels;
    // Each goes outside the later ones, which may read it.
    while (!needed.empty()) {
      levels.push_back(std::make_unique<DepthGuard>());
      const std::size_t place = needed.extract(std::prev(needed.end())).value();
      ExprPtr let = copy_of(*lets_[place]);
      {
        const std::vector<std::string> outer = std::exchange(bound_, {});
        find_reads(*let, place, needed);
        bound_ = outer;
      }
      let->span = roll->span;
      let->operands[1] = std::exchange(roll, nullptr);
      roll = std::move(let);
    }
  }

 private:
  void note(const std::string& name, std::size_t visible, std::set<std::size_t>& needed) const {
    const auto places = places_.find(name);
    if (places == places_.end() || std::ranges::count(bound_, name) > 0) return;
    const auto next = std::ranges::lower_bound(places->second, visible);
    if (next != places->second.begin()) needed.insert(*std::prev(next));
  }

  /// Notes the `let`s that are read outside any question. A question gets its own.
  void find_reads(Expr& expr, std::size_t visible, std::set<std::size_t>& needed) {
    spend(100);
    const DepthGuard depth_guard(1);
    const bool is_call = expr.kind == Expr::Kind::name && expr.called;
    if (expr.kind == Expr::Kind::name && !is_call) note(expr.name, visible, needed);
    const std::size_t outer = bound_.size();
    if (expr.kind == Expr::Kind::lambda) bound_.insert(bound_.end(), expr.names.begin(), expr.names.end());
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      if (expr.kind == Expr::Kind::let && i == 1) bound_.push_back(expr.name);
      if (!expr.operands[i]) continue;
      Expr& operand = *expr.operands[i];
      if (is_call && expr.name == "match") note(expr.names[i], visible, needed);
      if (is_call && questions_.contains(expr.name) &&
          (expr.names[i].empty() ? i == 0 : expr.names[i] != "level")) {
        put_inside(expr.operands[i], visible);
      } else if (operand.kind == Expr::Kind::member && operand.name == "for") {
        find_reads(*operand.operands[1], visible, needed);
        bound_.push_back(operand.operands[0]->name);
      } else {
        find_reads(operand, visible, needed);
      }
    }
    bound_.resize(outer);
  }

  const std::vector<ExprPtr>& lets_;
  std::set<std::string> questions_;
  std::map<std::string, std::vector<std::size_t>> places_;  ///< Among the `let`s, by name.
  std::vector<std::string> bound_;                          ///< The names that hide those.
};

}  // namespace

void share_out_lets(Program& program) {
  if (program.lets.empty()) return;
  LetSharer sharer(program);
  for (Statement& statement : program.statements) sharer.put_inside(statement.expr, statement.lets);
}

}  // namespace odds::dice
