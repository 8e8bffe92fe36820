# How toolchain/build makes each library, from the top folder of its source.
# shellcheck shell=bash disable=SC2154,SC2164

# Usage: archive NAME FLAGS FILE...
archive() {
  local name=$1 flags=$2
  shift 2
  printf '%s\n' "$@" | xargs -P "$jobs" -I @ sh -c "$cc $flags -I$prefix/include -c @ -o @.o"
  rm -f "$prefix/lib/lib$name.a"
  "$ar" qcs "$prefix/lib/lib$name.a" "${@/%/.o}"
}

# Usage: keep_licences NAME FILE...
keep_licences() {
  mkdir -p "$prefix/licences/$1"
  cp "${@:2}" "$prefix/licences/$1"
}

build_gmp() {
  keep_licences GMP COPYING.LESSERv3 COPYINGv3
  # Debian leaves the manual out.
  mkdir -p doc && printf 'all install:\n' >doc/Makefile.in
  configure_gmp --quiet --prefix="$prefix" --disable-shared
  make --silent -j "$jobs" LIBTOOLFLAGS=--silent install
}

build_mpfr4() {
  keep_licences MPFR COPYING COPYING.LESSER
  cd src
  cp mparam_h.in mparam.h
  cp mpfr.h "$prefix/include"
  local files
  mapfile -t files < <(sed -n '/^libmpfr_la_SOURCES/,/[^\\]$/p' Makefile.am | grep -oE '\S+\.c\b')
  archive mpfr "-Oz -I. -DHAVE_STDARG -DHAVE_STDINT_H -DHAVE_WCHAR_H -DHAVE_INTTYPES_H -DHAVE_LITTLE_ENDIAN -DHAVE_DOUBLE_IEEE_LITTLE_ENDIAN" \
    "${files[@]}"
}

build_flint() {
  keep_licences FLINT LICENSE
  # The first large number makes a batch of them. The usual 4,000 take longer than a small question does.
  sed 's/^#define PAGES_PER_BLOCK 16$/#define PAGES_PER_BLOCK 2/' fmpz/link/fmpz_single.c >fmpz/fmpz.c
  cp fmpz-conversions-single.in fmpz-conversions.h
  printf '#define FLINT_%s 0\n' USES_{BLAS,GC,CPUSET} BIG_ENDIAN REENTRANT WANT_ASSERT >flint-config.h
  printf '#define FLINT_%s\n' DLL USES_POPCNT >>flint-config.h
  configure_flint
  mkdir -p "$prefix/include/flint" && cp ./*.h "$prefix/include/flint"
  archive flint -I. {clz_tab,exception,fprintf,inlines,memory_manager,printf,sprintf}.c \
    {fft,fmpq,fmpq_vec,fmpz,fmpz_poly,fmpz_vec,long_extras,mpn_extras,nmod,nmod_vec,ulong_extras}/*.c
  # Factoring, and what it calls, takes little of the time and much of the download.
  archive flint_small "-Oz -I." {d_mat,d_vec,double_extras,fmpq_mat,mpf_mat,mpf_vec,mpfr_mat,mpfr_vec}/*.c \
    {fmpz_lll,fmpz_mat,fmpz_mod,fmpz_mod_poly,fmpz_poly_factor}/*.c \
    {nmod_mat,nmod_poly,nmod_poly_factor,perm,thread_pool,thread_support}/*.c
}

build_libunistring() {
  keep_licences libunistring COPYING COPYING.LIB
  cd lib
  for name in unitypes unistr uniwidth unicase uninorm unictype; do cp "$name.in.h" "$name.h"; done
  for name in stdint stdbool; do echo "#include <$name.h>" >"unistring/$name.h"; done
  touch unistring/{localcharset,woe32dll}.h
  printf '#define %s\n' LIBUNISTRING_DLL_VARIABLE '_GL_ATTRIBUTE_MAYBE_UNUSED' '_GL_ATTRIBUTE_FALLTHROUGH' \
    '_GL_ATTRIBUTE_DEALLOC_FREE' '_GL_ATTRIBUTE_MALLOC' | tee config.h >>unitypes.h
  cp --parents {unitypes,unistr,uniwidth,unicase,uninorm}.h unistring/*.h "$prefix/include"
  archive unistring "-Oz -I. -DHAVE_INLINE -DIN_LIBUNISTRING" uniwidth/width.c unicase/tolower.c \
    unistr/u8-{check,mbtouc,mbtouc-aux}.c unistr/u8-{uctomb,uctomb-aux}.c
}

build_libcsv() {
  keep_licences libcsv COPYING.LESSER
  cp csv.h "$prefix/include"
  archive csv "-Oz -I." libcsv.c
}

build_md4c() {
  keep_licences MD4C LICENSE.md
  cp src/md4c.h "$prefix/include"
  archive md4c -Oz src/md4c.c
}

# Only its copy of Gumbo 0.10.1 is built.
build_litehtml() {
  cd src/gumbo
  keep_licences Gumbo LICENSE
  cp -r include/gumbo.h include/gumbo "$prefix/include"
  archive gumbo "-Oz -DNDEBUG -Iinclude -Iinclude/gumbo" ./*.c
}

# Only its copy of GNU libiconv is built. Debian has that in no package of its own, since glibc does the job.
build_node-iconv() {
  cp /usr/share/common-licenses/LGPL-2 COPYING.LIB
  keep_licences libiconv COPYING.LIB
  sed -i "s/const char\* \* inbuf/char** inbuf/" support/iconv.h
  cp support/iconv.h "$prefix/include"
  archive iconv "-Oz -Isupport -DICONV_CONST= -DENABLE_EXTRA=1" deps/libiconv/lib/iconv.c support/localcharset.c
}
