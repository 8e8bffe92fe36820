// `oddsmith._engine`. A call runs on a thread that never touches Python, and writes to a pipe when it is
// done. Python waits on the pipe, which releases the GIL and lets Ctrl-C through.
#include <nanobind/nanobind.h>
#include <unistd.h>

#include <cerrno>
#include <future>

#include "bridge.h"

namespace {

class Call {
 public:
  Call(const nanobind::bytes& request, int pipe)
      : reply_(std::async(std::launch::async, &Call::run, this, std::string(request.c_str(), request.size()),
                          pipe)) {}

  void stop() {
    cancel_ = true;
    if (reply_.valid()) reply_.wait();
  }

  nanobind::bytes reply() {
    const std::string text = reply_.get();
    return nanobind::bytes(text.data(), text.size());
  }

 private:
  std::string run(const std::string& request, int pipe) {
    struct Signal {
      int pipe;
      ~Signal() {
        while (write(pipe, "", 1) < 0 && errno == EINTR) continue;
      }
    } const done{pipe};
    return oddsmith::bridge::answer(request, {.cancel = &cancel_});
  }

  std::atomic<bool> cancel_ = false;
  std::future<std::string> reply_;
};

}  // namespace

NB_MODULE(_engine, module) {
  // A daemon thread may still hold a call when the interpreter exits.
  nanobind::set_leak_warnings(false);
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the macro declares the parameter.
  nanobind::class_<Call>(module, "Call")
      .def(nanobind::init<const nanobind::bytes&, int>())
      .def("stop", &Call::stop)
      .def("reply", &Call::reply);
}
