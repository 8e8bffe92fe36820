# What toolchain/build needs to know of 64-bit Windows, which MinGW-w64 gives the headers and the runtime for.
# shellcheck shell=bash disable=SC2034,SC2154

host=x86_64-w64-mingw32
# MinGW's GCC only emulates thread-local storage, which FLINT uses for every number. Clang has the system's own.
cc="clang-19 --target=$host -std=gnu11 -O2 -w -ffunction-sections -fdata-sections"
cc+=" -DMPFR_USE_THREAD_SAFE -DMPFR_USE_C11_THREAD_SAFE"
ar=$(command -v "$host-ar")
other_licences=(/usr/share/doc/mingw-w64-common/copyright)
packages+=(node-iconv)

configure_gmp() {
  ./configure "$@" --host="$host" --enable-fat CC="$host-gcc-posix" CC_FOR_BUILD=gcc CFLAGS="-std=gnu11 -O2"
}

configure_flint() {
  cp fft_tuning64.in fft_tuning.h
  printf '#define FLINT_USES_%s 1\n' TLS FENV PTHREAD >>flint-config.h
}
