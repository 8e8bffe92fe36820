// What every call of the public interface has in common.
#pragma once

#include <functional>

#include "commands/language.h"
#include "lang/dice/games.h"
#include "query/runner.h"
#include "report/writers/format.h"

namespace odds {

class Job {
 public:
  using Take = std::function<void(query::Series)>;

  /// Asks for the accuracy and the rows that the options will print.
  explicit Job(const oddsmith::Options& options);
  /// For a command that decides for itself what it needs.
  Job(oddsmith::Options options, const query::Request& request);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() = default;

  /// Does the work within the options' limits, and turns any failure into an `oddsmith::Error`.
  static void guard(const oddsmith::Options& options, const std::function<void()>& work);
  /// Calls `use` with the decoded text. A failure is shown at its place in that text.
  static void with_text(const oddsmith::Source& source, const oddsmith::Limits& limits,
                        const std::function<void(const std::string&)>& use);

  void with_program(const oddsmith::Source& source, const std::function<void(const AnyProgram&)>& use);
  /// Its imports are relative to the `file`.
  [[nodiscard]] AnyProgram read(const std::string& text, const std::string& file = "",
                                std::optional<oddsmith::Dialect> dialect = {}) const;
  /// Works out every result of a program.
  void evaluate(const AnyProgram& program, const Take& take);
  void evaluate(const oddsmith::Source& source, const Take& take);
  void evaluate_anydice(const anydice::Program& program, const Take& take);
  [[nodiscard]] query::Runner runner_for(const dice::Program& program) const;
  /// A mistake if a name was given values that nothing has used.
  void require_all_used() const;
  /// A mistake if any of the options' names were not given to a series.
  void require_no_names_left(std::span<const std::string> names) const;
  /// A name that programs may use. It comes after the variables.
  void add_global(std::string name, dice::Sketch sketch);
  void set_purpose(dice::Purpose purpose) { surroundings_.purpose = purpose; }
  void expect_parameters() { surroundings_.is_for_formula = true; }
  /// A mistake unless the command accepts the format.
  void require_format(const char* command, bool (*accepts)(const report::Format&)) const;

  /// The document must have the form that the format prints.
  [[nodiscard]] oddsmith::Report print(report::Document document) const;

  [[nodiscard]] report::Form form() const { return format_->form; }
  [[nodiscard]] const query::Request& request() const { return request_; }
  [[nodiscard]] const oddsmith::Options& options() const { return options_; }
  [[nodiscard]] const report::Style& style() const { return style_; }
  [[nodiscard]] const std::vector<query::Variable>& variables() const { return variables_; }
  [[nodiscard]] const dice::Surroundings& surroundings() const { return surroundings_; }
  std::vector<bool> used;  ///< For each variable, whether a statement has depended on it.

 private:
  [[nodiscard]] std::string imported(const std::string& path) const;

  oddsmith::Options options_;
  const report::Format* format_;
  report::Style style_;
  query::Request request_;
  std::vector<query::Variable> variables_;
  dice::Games games_;
  dice::Surroundings surroundings_;
  bool has_anydice_ = false;
};

/// Whether a command whose document is a page, or JSON, can be given in this format.
bool is_page_or_json(const report::Format& format);

}  // namespace odds
