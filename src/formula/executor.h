// Walks the core with symbols for the parameters and the dice. It throws `Intractable` at whatever it cannot
// follow, mistakes included, so it never has to explain one.
#pragma once

#include "formula/derive.h"
#include "formula/laws.h"

namespace odds::formula {

using core::Node;
using core::NodePtr;

struct Value;
/// The last has the index 0.
using Frame = std::vector<Value>;

struct Number {
  /// It decides what `/` means.
  enum class Kind : std::uint8_t { whole, fraction, unknown };

  Expr value;
  Kind kind = Kind::whole;
};

struct Record {
  std::vector<std::string> names;
  std::vector<Value> fields;
};

/// An argument that is rolled again at each use.
struct Closure {
  NodePtr node;
  Frame frame;
};

using FaceTest = std::function<Paths<bool>(const Path&, const Expr& face)>;
using FaceScore = std::function<Paths<Expr>(const Path&, const Expr& face)>;

struct Explosion {
  core::Transform form;
  FaceTest test;
  Roller extra;
  bool has_same_die = false;  ///< The extra dice are like the first.
};

/// Dice that have not been looked at yet.
struct Pool {
  struct Group {
    Copies dice;
    std::optional<Explosion> explosion;
    std::optional<Expr> deck;  ///< For cards: how many they are dealt from.
    FaceTest only;             ///< If it is set, the dice that fail it are gone.
  };
  struct Keep {
    Expr count;
    bool highest = true;
  };

  std::vector<Group> groups;
  std::optional<Keep> keep;
};

struct Value {
  std::variant<Number, core::Label, Record, Closure, Pool> content;

  template <class T>
  [[nodiscard]] const T& as() const {
    if (const T* held = std::get_if<T>(&content)) return *held;
    throw Intractable();
  }
  /// A number that is sure to be whole.
  [[nodiscard]] const Expr& integral() const;
};

/// It must outlive the rollers and the laws that it makes.
class Executor {
 public:
  Executor(const Problem& problem, bool uses_engine);

  Paths<Value> run(const NodePtr& node, const Frame& frame, const Path& path);
  /// Each of the nodes in turn. A null one gives 0.
  Paths<Frame> run_all(std::span<const NodePtr> nodes, const Frame& frame, const Path& path);
  /// For a number, or a pool's total.
  Roller roller(const NodePtr& node, const Frame& frame);
  Paths<FaceTest> test(const Node& node, const Frame& frame, const Path& path);

 private:
  std::optional<Paths<Value>> by_engine(const NodePtr& node, const Frame& frame, const Path& path);
  Paths<Value> global(const std::string& name, const Path& path) const;
  Paths<Value> let(const Node& node, const Frame& frame, const Path& path);
  Paths<Value> call(const Node& node, const Frame& caller, const Frame& bound, const Path& path);
  Paths<Value> arithmetic(const Node& node, const Frame& frame, const Path& path);
  Paths<Value> function(const Node& node, const Frame& frame, const Path& path);
  Paths<Value> logic(const Node& node, std::size_t from, const Frame& frame, const Path& path);
  Paths<Value> query(const Node& node, const Frame& frame, const Path& path);

  const Problem& problem_;
  bool uses_engine_;
  exact::Evaluator evaluator_;
};

Paths<Value> as_values(const Paths<Expr>& paths, Number::Kind kind = Number::Kind::whole);

// operators.cpp
Paths<bool> compared(core::Op op, const Value& a, const Value& b, const Path& path);
Paths<Value> applied(core::Op op, const Value& a, const Value& b, const Path& path);
/// For a function of numbers.
Paths<Value> applied(core::Function function, const Frame& arguments, const Path& path);

// pools.cpp
/// For a `Draw`, a `Transform` or a `Measure`.
Paths<Value> run_on_dice(Executor& executor, const Node& node, const Frame& frame, const Path& path);
/// A value that is no pool stays as it is. `is_whole` says that no face can be a fraction.
Paths<Value> total_of(const Value& value, const Path& path, bool is_whole);
/// Rolls a pool's dice now, so that it can be read more than once.
Paths<Value> settled(const Value& value, const Path& path);

}  // namespace odds::formula
