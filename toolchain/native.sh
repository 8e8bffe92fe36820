# What toolchain/build needs to know of this machine, which is 64-bit and little-endian.
# shellcheck shell=bash disable=SC2034,SC2154

# A wheel links these too, so the code is position-independent. The engine calls MPFR, through FLINT, from several threads.
cc="gcc -std=gnu11 -O2 -w -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections"
cc+=" -DMPFR_USE_THREAD_SAFE -DMPFR_USE_C11_THREAD_SAFE"
ar=$(command -v ar)
other_licences=()

# A fat build chooses its assembly code when it starts, so it runs on any CPU of the architecture.
configure_gmp() {
  ./configure "$@" --build="$(gcc -dumpmachine)" --enable-fat --with-pic CFLAGS="-std=gnu11 -O2 -ffunction-sections -fdata-sections"
}

configure_flint() {
  cp fft_tuning64.in fft_tuning.h
  printf '#define FLINT_USES_%s 1\n' TLS FENV PTHREAD >>flint-config.h
}
