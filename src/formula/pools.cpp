// Pools of symbolic size. One is only a recipe until it is read, and the reading picks the law: a sum for a
// total or a count, a chain for an explosion, and an order statistic for a keep.
#include <algorithm>

#include "formula/executor.h"

namespace odds::formula {
namespace {

using core::Draw;
using core::Measure;
using core::Transform;
using Group = Pool::Group;

/// Up to this many dice are followed one by one.
constexpr std::int64_t kFewDice = 3;
constexpr std::int64_t kMostSettled = 5;

Paths<Expr> face_itself(const Path& path, const Expr& face) {
  return {{path, face}};
}

Roller always(const Expr& face) {
  return [face](const Path& path) { return face_itself(path, face); };
}

Paths<Value> pool_of(const Path& path, Pool pool) {
  return {{path, {std::move(pool)}}};
}

Paths<Value> dice_of(const Path& path, Expr count, Roller die) {
  return pool_of(path, {.groups = {{.dice = {.count = std::move(count), .die = std::move(die)}}}});
}

/// A number is a pool of one die.
Pool as_pool(const Value& value) {
  if (const auto* pool = std::get_if<Pool>(&value.content)) return *pool;
  return {.groups = {{.dice = {.count = 1, .die = always(value.integral())}}}};
}

Paths<Expr> added(const Paths<Expr>& totals, const Roller& more) {
  return then(totals, [&](const Path& before, const Expr& total) {
    return then(more(before),
                [&](const Path& after, const Expr& it) { return face_itself(after, total + it); });
  });
}

Roller scored(Roller die, FaceScore score) {
  return
      [die = std::move(die), score = std::move(score)](const Path& path) { return then(die(path), score); };
}

/// The paths of a die on which it passes, or those on which it fails.
Roller filtered(const Roller& die, const FaceTest& test, bool wanted) {
  return scored(die, [=](const Path& path, const Expr& face) {
    return then(test(path, face), [&](const Path& next, bool passed) {
      return passed == wanted ? face_itself(next, face) : Paths<Expr>();
    });
  });
}

/// What one die of the group scores, with all the dice that it adds.
Roller score_of(const Group& group, const FaceScore& score) {
  if (!group.explosion) return scored(group.dice.die, score);
  const Explosion& explosion = *group.explosion;
  const FaceScore extra_score = [score, less = explosion.form.penetrates ? 1 : 0](
                                    const Path& path, const Expr& face) { return score(path, face - less); };
  const LawPtr chain = chain_law(scored(filtered(explosion.extra, explosion.test, true), extra_score),
                                 scored(filtered(explosion.extra, explosion.test, false), extra_score));
  Roller more = [chain](const Path& path) { return draw(path, chain); };
  if (explosion.form.once) {
    more = scored(explosion.extra, extra_score);
  } else if (explosion.has_same_die && !explosion.form.penetrates) {
    return more;
  }
  return scored(group.dice.die, [=, test = explosion.test](const Path& path, const Expr& face) {
    return then(test(path, face), [&](const Path& next, bool explodes) {
      return explodes ? added(score(next, face), more) : score(next, face);
    });
  });
}

Paths<Expr> sum_of_scores(const Pool& pool, const FaceScore& score, const Path& path) {
  Paths<Expr> totals{{path, 0}};
  for (const Group& group : pool.groups) {
    const FaceScore if_there = [score, only = group.only](const Path& at, const Expr& face) {
      return then(only(at, face), [&](const Path& next, bool stays) {
        return stays ? score(next, face) : face_itself(next, 0);
      });
    };
    const Roller one = score_of(group, group.only ? if_there : score);
    if (group.deck) {
      const LawPtr law = dealt_law({.count = group.dice.count, .die = one}, *group.deck);
      totals = added(totals, [&](const Path& next) { return draw(next, law); });
      continue;
    }
    const std::int64_t count = group.dice.count.whole().value_or(kHighest);
    for (std::int64_t i = 0; count <= kFewDice && i < count; ++i) totals = added(totals, one);
    if (count <= kFewDice) continue;
    const LawPtr law = sum_law({.count = group.dice.count, .die = one});
    totals = added(totals, [&](const Path& next) { return draw(next, law); });
  }
  return totals;
}

/// The dice of a pool that are rolled apart, to which no explosion adds any, and of which none is gone.
std::vector<Copies> plain_dice(const std::vector<Group>& groups) {
  std::vector<Copies> all;
  for (const Group& group : groups) {
    if (group.explosion || group.deck || group.only) throw Intractable();
    all.push_back(group.dice);
  }
  return all;
}

Expr size_of(const Pool& pool) {
  Expr size;
  for (const Copies& like : plain_dice(pool.groups)) size += like.count;
  return size;
}

Paths<Expr> kept_total(const Pool& pool, const Path& path) {
  const auto& [count, highest] = pool.keep.value();
  const std::vector<Copies> dice = plain_dice(pool.groups);
  const bool is_one = count == 1;
  // With one die kept, a pool of just one needs no case of its own.
  return then(split_at_zero(path, size_of(pool) - count - (is_one ? 0 : 1)),
              [&](const Path& next, bool chooses) {
                if (!chooses) return is_one ? face_itself(next, 0) : sum_of_scores(pool, face_itself, next);
                return then(split_at_zero(next, count - 1), [&](const Path& at, bool keeps_some) {
                  if (!keeps_some) return face_itself(at, 0);
                  for (const Copies& like : dice) require(at.region, like.count - 1);
                  if (!is_one && dice.size() > 1) throw Intractable();
                  return draw(at, is_one ? extreme_law(dice, highest) : kept_law(dice[0], count, highest));
                });
              });
}

/// Replaces each die by what the rule makes of its face.
Paths<Value> mapped(Pool pool, const FaceScore& rule, const Path& path) {
  if (pool.keep) throw Intractable();
  plain_dice(pool.groups);
  for (Group& group : pool.groups) group.dice.die = scored(group.dice.die, rule);
  return pool_of(path, std::move(pool));
}

/// The die, given that it fails the test.
Roller until_it_fails(const Roller& die, const FaceTest& test) {
  return [stays = filtered(die, test, false)](const Path& path) {
    Paths<Expr> all;
    for (const auto& [region, chance] : partitioned(moment_of(stays, 0, path.region), path.region)) {
      Path given = path.narrowed(region);
      given.weight = given.weight / chance;
      std::ranges::move(stays(given), std::back_inserter(all));
    }
    return all;
  };
}

/// Whether each die of the pool is rolled as the other node is.
bool has_die(const Node& pool, const Node& die) {
  if (are_equal(pool, die)) return true;
  if (pool.is(Draw::Kind::repeat)) return has_die(*pool.operands[1], die);
  return pool.is(Transform::Kind::reroll) && pool.form == die.form &&
         has_die(*pool.operands[0], *die.operands[0]) && are_equal(*pool.operands[1], *die.operands[1]) &&
         are_equal(*pool.operands[2], *die.operands[2]);
}

Paths<Value> exploded(Pool pool, const Explosion& explosion, const Path& path) {
  if (pool.keep) throw Intractable();
  plain_dice(pool.groups);
  for (Group& group : pool.groups) {
    group.explosion = explosion;
    if (explosion.form.compounds)
      group = {.dice = {.count = group.dice.count, .die = score_of(group, face_itself)}};
  }
  return pool_of(path, std::move(pool));
}

class Dice {
 public:
  Dice(Executor& executor, const Node& node, const Frame& frame)
      : executor_(executor), node_(node), frame_(frame) {}

  Paths<Value> drawn(const Draw& form, const Path& path) {
    if (form.kind == Draw::Kind::repeat) {
      return with_operand(0, path, [&](const Path& next, const Value& count) {
        require(next.region, count.integral());
        return dice_of(next, count.integral(), executor_.roller(node_.operands[1], frame_));
      });
    }
    if (form.kind == Draw::Kind::explode) {
      if (!node_.operands[1] || node_.operands[2]) throw Intractable();
      const Roller roll = executor_.roller(node_.operands[0], frame_);
      return then(
          executor_.test(*node_.operands[1], frame_, path), [&](const Path& next, const FaceTest& test) {
            return as_values(draw(next, chain_law(filtered(roll, test, true), filtered(roll, test, false))));
          });
    }
    if (form.kind == Draw::Kind::deal) return dealt(path);
    if (form.kind == Draw::Kind::cards) throw Intractable();
    return then(executor_.run_all(node_.operands, frame_, path), [&](const Path& next, const Frame& given) {
      if (form.kind == Draw::Kind::chance) return coin(given[0].as<Number>().value, next);
      return form.kind == Draw::Kind::die ? dice_of(next, 1, uniform(1, given[0].integral(), next))
                                          : listed(form, given, next);
    });
  }

  Paths<Value> transformed(const Transform& form, const Path& path) {
    if (form.kind == Transform::Kind::join) {
      return then(executor_.run_all(node_.operands, frame_, path),
                  [](const Path& next, const Frame& members) {
                    Pool all;
                    for (const Value& member : members) {
                      const Pool pool = as_pool(member);
                      if (pool.keep) throw Intractable();
                      all.groups.insert(all.groups.end(), pool.groups.begin(), pool.groups.end());
                    }
                    return pool_of(next, std::move(all));
                  });
    }
    return with_operand(0, path, [&](const Path& next, const Value& given) {
      return transformed(form, as_pool(given), next);
    });
  }

  Paths<Value> measured(Measure::Kind kind, const Pool& pool, const Path& path) {
    if (pool.keep || kind == Measure::Kind::nth || kind > Measure::Kind::successes) throw Intractable();
    if (kind == Measure::Kind::size)
      return as_values(
          sum_of_scores(pool, [](const Path& at, const Expr&) { return face_itself(at, 1); }, path));
    const auto points = [](const FaceTest& test, std::int64_t each) -> FaceScore {
      return [=](const Path& at, const Expr& face) {
        return then(test(at, face),
                    [&](const Path& next, bool passed) { return face_itself(next, passed ? each : 0); });
      };
    };
    return with_test(1, path, [&](const Path& next, const FaceTest& hits) {
      if (kind == Measure::Kind::count) return as_values(sum_of_scores(pool, points(hits, 1), next));
      return with_test(2, next, [&](const Path& last, const FaceTest& misses) {
        const FaceScore net = [gain = points(hits, 1), loss = points(misses, -1)](const Path& at,
                                                                                  const Expr& face) {
          return added(gain(at, face), [&](const Path& after) { return loss(after, face); });
        };
        return as_values(sum_of_scores(pool, net, last));
      });
    });
  }

  Paths<Value> with_operand(std::size_t i, const Path& path,
                            const std::function<Paths<Value>(const Path&, const Value&)>& next) {
    return then(executor_.run(node_.operands[i], frame_, path), next);
  }

 private:
  Paths<Value> with_test(std::size_t i, const Path& path,
                         const std::function<Paths<Value>(const Path&, const FaceTest&)>& next) {
    return then(executor_.test(*node_.operands[i], frame_, path), next);
  }

  Paths<Value> dealt(const Path& path) {
    const core::NodePtr deck = core::total(node_.operands[1]);
    if (!deck->rolls) throw Intractable();
    const Expr cards =
        ways_of(*deck, frame_, path) * (node_.operands[2] ? known(node_.operands[2], frame_, path) : 1);
    const Expr hand = known(node_.operands[0], frame_, path);
    require(path.region, hand);
    require(path.region, cards - hand);
    return pool_of(
        path, {.groups = {{.dice = {.count = hand, .die = executor_.roller(deck, frame_)}, .deck = cards}}});
  }

  /// A whole number that has no cases.
  Expr known(const core::NodePtr& node, const Frame& frame, const Path& path) {
    const Paths<Value> values = executor_.run(node, frame, path);
    if (node->type.rolled || values.size() != 1) throw Intractable();
    return values[0].value.integral();
  }

  /// For single dice, and arithmetic on them.
  Expr ways_of(const Node& node, const Frame& frame, const Path& path) {
    if (!node.rolls) return 1;
    if (node.is(Draw::Kind::die)) return known(node.operands[0], frame, path);
    if (const auto* call = node.as<core::Call>();
        call != nullptr && node.operands.empty() && call->definition->component == nullptr)
      return ways_of(*call->definition->body, {}, path);
    Expr ways = node.is(Draw::Kind::listed) ? 0 : 1;
    if (node.is(Draw::Kind::listed)) {
      auto next = node.operands.begin();
      for (const Draw::Face& face : node.as<Draw>()->faces) {
        const core::NodePtr& first = *next++;
        const Expr faces = face.is_range ? known(*next++, frame, path) - known(first, frame, path) + 1 : 1;
        if (first->rolls) throw Intractable();
        ways += faces * (face.has_weight ? known(*next++, frame, path) : 1);
      }
      return ways;
    }
    if (node.as<core::Term>() == nullptr && node.as<core::Arithmetic>() == nullptr &&
        !node.is(core::Function::total))
      throw Intractable();
    for (const core::NodePtr& operand : node.operands) ways = ways * ways_of(*operand, frame, path);
    return ways;
  }

  static Roller uniform(const Expr& low, const Expr& high, const Path& path) {
    require(path.region, high - low);
    return low == high ? always(low)
                       : [law = uniform_law(low, high)](const Path& at) { return draw(at, law); };
  }

  static Paths<Value> coin(const Expr& chance, const Path& path) {
    for (const Expr& share : {chance, 1 - chance}) {
      if (!std::ranges::all_of(split_at_zero(path, share), &Reached<bool>::value)) throw Intractable();
    }
    Paths<Expr> both{{path, 1}, {path, 0}};
    both[0].path.weight = path.weight * chance;
    both[1].path.weight = path.weight * (1 - chance);
    return as_values(both);
  }

  static Paths<Value> listed(const Draw& form, std::span<const Value> given, const Path& path) {
    std::vector<std::pair<Roller, Expr>> entries;
    Expr total;
    for (const Draw::Face& face : form.faces) {
      const Expr& low = given[0].integral();
      const Expr& high = given[face.is_range ? 1 : 0].integral();
      given = given.subspan(face.is_range ? 2 : 1);
      const Expr weight = face.has_weight ? given[0].integral() : 1;
      given = given.subspan(face.has_weight ? 1 : 0);
      require(path.region, weight);
      total += entries.emplace_back(uniform(low, high, path), weight * (high - low + 1)).second;
    }
    require(path.region, total - 1);
    return dice_of(path, 1, [=](const Path& at) {
      Paths<Expr> all;
      for (const auto& [die, weight] : entries) {
        Path chosen = at;
        chosen.weight = at.weight * weight / total;
        std::ranges::move(die(chosen), std::back_inserter(all));
      }
      return all;
    });
  }

  Paths<Value> with_new_dice(const Transform& form, const Pool& pool, const Path& path) {
    const Roller extra = executor_.roller(node_.operands[2], frame_);
    const bool has_same_die = has_die(*node_.operands[0], *node_.operands[2]);
    return with_test(1, path, [&](const Path& next, const FaceTest& test) {
      if (form.kind == Transform::Kind::explode)
        return exploded(pool, {.form = form, .test = test, .extra = extra, .has_same_die = has_same_die},
                        next);
      const Roller again = form.once ? extra : until_it_fails(extra, test);
      const FaceScore rule = [=](const Path& at, const Expr& face) {
        return then(test(at, face),
                    [&](const Path& it, bool passed) { return passed ? again(it) : face_itself(it, face); });
      };
      return mapped(pool, rule, next);
    });
  }

  Paths<Value> with_number(Transform::Kind kind, Pool pool, const Value& number, const Path& path) {
    using Does = Transform::Kind;
    if (kind == Does::raise || kind == Does::cap) {
      const FaceScore rule = [kind, limit = number.integral()](const Path& at, const Expr& face) {
        return then(split_at_zero(at, face - limit), [&](const Path& next, bool is_above) {
          return face_itself(next, is_above == (kind == Does::raise) ? face : limit);
        });
      };
      return mapped(std::move(pool), rule, path);
    }
    if (pool.keep) throw Intractable();
    require(path.region, number.integral());
    const bool drops = kind == Does::drop_highest || kind == Does::drop_lowest;
    pool.keep = {.count = drops ? size_of(pool) - number.integral() : number.integral(),
                 .highest = kind == Does::keep_highest || kind == Does::drop_lowest};
    return pool_of(path, std::move(pool));
  }

  Paths<Value> transformed(const Transform& form, const Pool& pool, const Path& path) {
    using Does = Transform::Kind;
    if (form.kind == Does::reroll || form.kind == Does::explode) return with_new_dice(form, pool, path);
    if (form.kind == Does::each) {
      const FaceScore rule = [executor = &executor_, body = node_.operands[1]->operands[0], frame = frame_](
                                 const Path& at, const Expr& face) {
        Frame inner = frame;
        inner.push_back({Number{face, Number::Kind::unknown}});
        return executor->roller(body, inner)(at);
      };
      return mapped(pool, rule, path);
    }
    if (form.kind == Does::only && !pool.keep &&
        std::ranges::none_of(pool.groups, [](const Group& it) { return it.only != nullptr; })) {
      return with_test(1, path, [&](const Path& next, const FaceTest& test) {
        Pool left = pool;
        for (Group& group : left.groups) group.only = test;
        return pool_of(next, std::move(left));
      });
    }
    if (form.kind >= Does::only) throw Intractable();
    return with_operand(1, path, [&](const Path& next, const Value& number) {
      return with_number(form.kind, pool, number, next);
    });
  }

  Executor& executor_;
  const Node& node_;
  const Frame& frame_;
};

}  // namespace

Paths<Value> run_on_dice(Executor& executor, const Node& node, const Frame& frame, const Path& path) {
  Dice dice(executor, node, frame);
  if (const auto* form = node.as<Draw>()) return dice.drawn(*form, path);
  if (const auto* form = node.as<Transform>()) return dice.transformed(*form, path);
  return dice.with_operand(0, path, [&](const Path& next, const Value& pool) {
    return dice.measured(node.as<Measure>()->kind, as_pool(pool), next);
  });
}

Paths<Value> total_of(const Value& value, const Path& path, bool is_whole) {
  const auto* pool = std::get_if<Pool>(&value.content);
  if (pool == nullptr) return {{path, value}};
  return as_values(pool->keep ? kept_total(*pool, path) : sum_of_scores(*pool, face_itself, path),
                   is_whole ? Number::Kind::whole : Number::Kind::unknown);
}

Paths<Value> settled(const Value& value, const Path& path) {
  const auto* pool = std::get_if<Pool>(&value.content);
  if (pool == nullptr) return {{path, value}};
  if (size_of(*pool).whole().value_or(kHighest) > kMostSettled) throw Intractable();
  Paths<Value> all = pool_of(path, {.keep = pool->keep});
  for (const Copies& like : plain_dice(pool->groups)) {
    for (std::int64_t i = 0; i < like.count.whole(); ++i) {
      all = then(all, [&](const Path& before, const Value& earlier) {
        return then(like.die(before), [&](const Path& after, const Expr& face) {
          Pool more = earlier.as<Pool>();
          more.groups.push_back({.dice = {.count = 1, .die = always(face)}});
          return pool_of(after, std::move(more));
        });
      });
    }
  }
  return all;
}

}  // namespace odds::formula
