#include <gtest/gtest.h>

#include <array>
#include <future>

#include "base/stack.h"
#include "base/system.h"
#include "oddsmith_internal.h"

namespace oddsmith {
namespace {

Error error_of(const std::string& program, const Options& options = {}) {
  try {
    report({{program, "fight.dice"}}, options);
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("there was no error");
}

TEST(Commands, ReportsAnExactAnswer) {
  const Report answer = report({{"P(d6! - d6! == 0)", ""}}, {.exact = true, .format = Format::csv});
  EXPECT_EQ(answer.text, "name,value\nP(d6! - d6! == 0),1/7\n");
  EXPECT_TRUE(answer.warnings.empty());
}

TEST(Commands, AnErrorHasItsKindAndPlace) {
  const Error error = error_of("d6\n2 + fengshu()");
  EXPECT_EQ(error.diagnostic().kind, Diagnostic::Kind::mistake);
  EXPECT_EQ(error.diagnostic().file, "fight.dice");
  EXPECT_EQ(error.diagnostic().start.line, 2);
  EXPECT_EQ(error.diagnostic().start.column, 5);
  EXPECT_EQ(error.diagnostic().end.column, 12);
  EXPECT_EQ(error.diagnostic().fix, "did you mean `fengshui`?");
  EXPECT_STREQ(error.what(),
               "fight.dice:2:5: error: `fengshu` is not defined\n"
               "  2 + fengshu()\n"
               "      ^^^^^^^\n"
               "  fix: did you mean `fengshui`?\n");
  EXPECT_EQ(error_of("100d100", {.limits = {.size = 1000}}).diagnostic().kind, Diagnostic::Kind::limit);
}

TEST(Commands, AdviceNamesOptionsOrFlagsOnEveryThread) {
  Options options{.variables = {"n=100..120"}, .limits = {.size = 1000}, .threads = 2};
  EXPECT_TRUE(error_of("n d100", options)
                  .diagnostic()
                  .fix.ends_with("with `limits.size`; or estimate it by rolling, with `estimate`"));
  options.name_flags = true;
  EXPECT_TRUE(error_of("n d100", options)
                  .diagnostic()
                  .fix.ends_with("with --max-size; or estimate it by rolling, with --estimate"));
}

TEST(Commands, ACallerMayHaveUsedMostOfItsStack) {
  std::string text;
  const std::function<void()> call = [&] {
    std::array<volatile char, std::size_t{7900} << 10U> used{};
    text = report({{std::string(490, '(') + "mean(d6)" + std::string(490, ')'), ""}}).text;
    used.front() = used.back();
  };
  odds::start_thread(odds::stack_for(Limits().nesting), call)();
  EXPECT_NE(text.find("3.5"), std::string::npos);
}

TEST(Commands, ACallCanBeCancelled) {
  const std::atomic<bool> cancel = true;
  EXPECT_EQ(error_of("largest_set(120d20)", {.cancel = &cancel}).diagnostic().kind,
            Diagnostic::Kind::cancelled);
}

TEST(Commands, CallsOnSeveralThreadsAgree) {
  const auto call = [] { return report({{"20d6! - cofd(9); d6! * d4!", ""}}).text; };
  std::future<std::string> other = std::async(std::launch::async, call);
  const std::string mine = call();
  EXPECT_EQ(other.get(), mine);
}

TEST(Commands, EachConstantNamesAFormat) {
  for (const Format format :
       {Format::text, Format::json, Format::csv, Format::markdown, Format::svg, Format::latex})
    EXPECT_EQ(Format::named(format.name()), format);
  EXPECT_FALSE(Format::named("JSON"));
}

TEST(Commands, EachFormatPrintsAReportOrAFormula) {
  for (const FormatInfo& info : formats()) {
    try {
      EXPECT_FALSE(report({{.text = "2d6"}}, {.format = info.format}).text.empty());
    } catch (const Error&) {
      EXPECT_FALSE(formula({{.text = "2d6"}}, {.format = info.format}).text.empty());
    }
  }
}

TEST(Commands, AWorkspaceRemembersDefinitions) {
  Workspace workspace;
  EXPECT_FALSE(workspace.enter("def hit(ac) = d20 >= ac"));
  const Source line = workspace.enter("P(hit(16))").value();
  EXPECT_EQ(report({line}, {.exact = true, .format = Format::csv}).text, "name,value\nP(hit(16)),1/4\n");
}

}  // namespace
}  // namespace oddsmith
