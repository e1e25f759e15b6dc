"""Rust's v0 symbols in `perf dump`."""

from perf.recordings import entry, write
from support import hotset

# The arguments of t::f as rustc mangles them, and as llvm-cxxfilt prints them.
ARGUMENTS = {
    "abcdefhijlmnopstuvxyz": "i8, bool, char, f64, str, f32, u8, isize, usize, i32, u32, i128, "
                             "u128, _, i16, u16, (), ..., i64, u64, !",
    "TETfETffEShAbj1f_PhOhL_": "(), (f32,), (f32, f32), [u8], [bool; 31], *const u8, *mut u8, '_",
    "FG0_UKCRL1_hQL0_sFG_RL0_eRL2_eEuEz":
        "for<'a, 'b> unsafe extern \"C\" fn(&'a u8, &'b mut i16, "
        "for<'c> fn(&'c str, &'a str)) -> !",
    "FK8C_unwindEu": 'extern "C-unwind" fn()',
    "DG_INtB2_2FnTRL0_hEEp6OutputhNtB2_4SendEL_":
        "dyn for<'a> t::Fn<(&'a u8,), Output = u8> + t::Send",
    "DNtB2_1Tp1Xhp1YINtB2_1VhEEL_": "dyn t::T<X = u8, Y = t::V<u8>>",
    "INtB2_1ThEDB7_p1XhEL_": "t::T<u8>, dyn t::T<u8, X = u8>",
    "FG_DNtB2_1TEL0_Eu": "for<'a> fn(dyn t::T + 'a)",
    "Kxn5_KB8_Kb1_Kb0_Kp": "-5, -5, true, false, _",
    "Kc61_Kca_Kce9_": r"'a', '\x5cn', '\x5cu{e9}'",
    "Knn80000000000000000000000000000000_": "-0x80000000000000000000000000000000",
}

PATHS = {
    "_RNvCsjMaewn57Afh_1t4main.llvm.123": "t::main",
    "_RNCNCNvC1t4main0s_0B3_": "t::main::{closure#0}::{closure#1}",
    "_RNvMs_NtC1t1mNtB4_1S3newC5other": "<t::m::S>::new",
    "_RNvXs8_C1tuNtB5_1T6report": "<() as t::T>::report",
    "_RNSNvYhINtC1t1ThE4call6vtable": "<u8 as t::T<u8>>::call::{shim:vtable#0}",
    "_RNvNcC1t02__x": "t::_x",
    "_RNvC1tu15gdel_escher_rfb": "t::gödel_escher",
    "_RNvC1tu22u9jyglbycm1962fo4bc84j": "t::日本語のテキスト",
    "_RNvC1tu15b1agh1afp89396b": "t::𐐀привет",
}


def generic(arguments):
    return f"_RINvC1t1f{arguments}E"


def backref(offset):
    digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    high, low = divmod(offset - 1, 62)
    return f"B{digits[high]}{digits[low]}_"


def doubling(first, levels):
    """Each argument is a pair of the one before."""
    arguments, last = first, len("INvC1t1f")
    for _ in range(levels):
        arguments, last = arguments + f"T{backref(last) * 2}E", len("INvC1t1f" + arguments)
    return generic(arguments)


def punycode(name):
    encoded = name.encode("punycode").decode().replace("-", "_")
    return f"_RCu{len(encoded)}_{encoded}"


def dumped(names):
    write([], [entry("/lib.so", [(at, 1, name) for at, name in enumerate(names)])])
    lines = hotset("perf", "dump", "perf.data").stdout.split("symbols:\n")[1].splitlines()
    return [line.strip().rpartition(" [")[0] for line in lines]


def test_each_production():
    expected = PATHS | {generic(name): f"t::f::<{text}>" for name, text in ARGUMENTS.items()}
    assert dumped(expected) == list(expected.values())


def test_a_malformed_name_stays_mangled():
    names = ["_R", "_R1C1t", "_RC5t", "_RC1tC1tC1t", "_RN_C1t1f", "_RB_", "_RNvB_1f", "_RNvB9_1f",
             "_RC99999999999999999999t", "_RCsZZZZZZZZZZZZ_1t", "_RCu2a_", "_RCu1z", "_RCu1A",
             "_RCu9_99999999a", punycode("\ud800"), "_RINvC1t1fh",
             *map(generic, ["g", "RL0_h", "Kb2_", "Khn1_", "Kh_", "Kc110000_", "Ke61_", "DC1tE"])]
    assert dumped(names) == names


def test_a_name_at_a_limit_is_demangled():
    assert dumped([doubling("h", 2), "_RC65536" + "a" * 65536, punycode("é" * 256),
                   generic("R" * 1000 + "h")]) == [
        "t::f::<u8, (u8, u8), ((u8, u8), (u8, u8))>", "a" * 65536, "é" * 256,
        f"t::f::<{'&' * 1000}u8>"]


def test_a_name_beyond_a_limit_stays_mangled():
    names = [doubling("h", 60), "_RC65537" + "a" * 65537, punycode("é" * 257),
             punycode("a" * 257 + "é"), generic("R" * 100_000 + "h"), generic("FGZZZZZZZZ_Eu"),
             doubling("Nv" * 500 + "C0" + "0" * 500, 9)]  # little to print, and much to read
    assert dumped(names) == names
