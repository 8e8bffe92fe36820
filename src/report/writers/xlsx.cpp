// A page as an Excel workbook, written by libxlsxwriter. That can write only to a file, so it gets a
// temporary one that has no name.
#include <fmt/core.h>
#include <unistd.h>

#include <clocale>
#include <filesystem>
#include <map>
#include <memory>

#include "base/failure.h"
#include "base/shared_library.h"
#include "report/writers/cells.h"
#include "report/writers/format.h"
#include "source/text.h"

namespace odds::report {
namespace {

#ifdef __APPLE__
constexpr const char* kWorkbookWriter = "libxlsxwriter.dylib";
#else
constexpr const char* kWorkbookWriter = "libxlsxwriter.so";
#endif

constexpr std::size_t kMostColumns = 16'384;
constexpr double kNarrowestColumn = 11;
constexpr double kWidestColumn = 40;

class UnnamedFile {
 public:
  UnnamedFile() {
    std::error_code ignored;
    std::string name = (std::filesystem::temp_directory_path(ignored) / "oddsmith-XXXXXX").string();
    descriptor_ = mkstemp(name.data());
    if (descriptor_ < 0)
      mistake("XLSX needs a folder for temporary files", "set TMPDIR to one that can be written");
    unlink(name.c_str());
  }
  ~UnnamedFile() { close(descriptor_); }
  UnnamedFile(const UnnamedFile&) = delete;
  UnnamedFile& operator=(const UnnamedFile&) = delete;

  [[nodiscard]] std::string path() const { return fmt::format("/dev/fd/{}", descriptor_); }

  [[nodiscard]] std::string bytes() const {
    std::string all(static_cast<std::size_t>(std::max<off_t>(lseek(descriptor_, 0, SEEK_END), 0)), '\0');
    if (pread(descriptor_, all.data(), all.size(), 0) != std::ssize(all))
      mistake("a temporary file could not be read");
    return all;
  }

 private:
  int descriptor_;
};

class Workbook {
 public:
  explicit Workbook(const std::string& path)
      : book_(library_.call<void*>("workbook_new", path.c_str())),
        sheet_(book_ != nullptr ? library_.call<void*>("workbook_add_worksheet", book_, "Odds") : nullptr) {
    if (sheet_ == nullptr) throw std::bad_alloc();
  }
  ~Workbook() {
    if (book_ != nullptr) library_.call<void>("lxw_workbook_free", book_);
  }
  Workbook(const Workbook&) = delete;
  Workbook& operator=(const Workbook&) = delete;

  void add_row(const std::vector<SheetCell>& cells) {
    if (cells.size() > kMostColumns)
      limit_reached("this table has more columns than a workbook can", "use CSV");
    widths_.resize(std::max(widths_.size(), cells.size()), kNarrowestColumn);
    for (std::size_t c = 0; c < cells.size(); ++c) {
      const SheetCell& cell = cells[c];
      const auto column = static_cast<std::uint16_t>(c);
      if (cells.size() > 1)
        widths_[c] =
            std::max(widths_[c], static_cast<double>(display_width(cell.text) + 2 * cell.format.size() + 2));
      if (cell.number) {
        check(library_.call<int>("worksheet_write_number", sheet_, row_, column, *cell.number,
                                 format_for(cell)));
      } else if (!cell.text.empty()) {
        check(library_.call<int>("worksheet_write_string", sheet_, row_, column, literal(cell.text).c_str(),
                                 format_for(cell)));
      }
    }
    ++row_;
  }

  void close() {
    for (std::size_t c = 0; c < widths_.size(); ++c) {
      const auto column = static_cast<std::uint16_t>(c);
      check(library_.call<int>("worksheet_set_column", sheet_, column, column,
                               std::min(widths_[c], kWidestColumn), nullptr));
    }
    // It prints numbers in the locale, which the caller may have given a decimal comma.
    const std::shared_ptr<std::remove_pointer_t<locale_t>> plain(newlocale(LC_ALL_MASK, "C", nullptr),
                                                                 freelocale);
    const locale_t callers = uselocale(plain.get());
    const int status = library_.call<int>("workbook_close", std::exchange(book_, nullptr));
    uselocale(callers);
    check(status);
  }

 private:
  /// A workbook takes `_x000D_` for a character's code, and the library takes `<r>…</r>` for markup.
  static std::string literal(std::string text) {
    for (std::size_t at = 0; (at = text.find("_x", at)) != std::string::npos; ++at) {
      if (at + 6 >= text.size() || text[at + 6] != '_') continue;
      text.replace(at, 1, "_x005F_");
      at += 6;
    }
    return text.starts_with("<r>") ? "_x003C_" + text.substr(1) : text;
  }

  void check(int status) const {
    if (status != 0)
      limit_reached(fmt::format("this does not fit in a workbook: {}",
                                library_.call<const char*>("lxw_strerror", status)),
                    "use CSV");
  }

  void* format_for(const SheetCell& cell) {
    void*& format = formats_[{cell.format, cell.is_heading}];
    if (format != nullptr) return format;
    format = library_.call<void*>("workbook_add_format", book_);
    if (format == nullptr) throw std::bad_alloc();
    if (cell.is_heading) library_.call<void>("format_set_bold", format);
    library_.call<void>("format_set_num_format", format, cell.number ? cell.format.c_str() : "@");
    return format;
  }

  SharedLibrary library_{kWorkbookWriter, "XLSX", "libxlsxwriter-dev"};
  void* book_;
  void* sheet_;
  std::uint32_t row_ = 0;
  std::vector<double> widths_;
  std::map<std::pair<std::string, bool>, void*> formats_;
};

Printed print_xlsx(Document& document, const Style& style) {
  const UnnamedFile file;
  Workbook workbook(file.path());
  for_each_row(document.page, style, [&](const std::vector<SheetCell>& row) { workbook.add_row(row); });
  workbook.close();
  return {.text = file.bytes(), .warnings = asides_of(document.page)};
}

}  // namespace

Format xlsx_format() {
  return {.name = "xlsx",
          .endings = ".xlsx",
          .form = Form::page,
          .for_reading = false,
          .is_binary = true,
          .print = print_xlsx};
}

}  // namespace odds::report
