//! Integers of 128 bits in standard C++, since the compilers of 32-bit judges have none.

/// A class that is local to the emitted function. Its operators are members, so their left
/// operand must be of the class.
pub(super) const CLASS: &str = "\
// A signed integer of 128 bits.
struct Wide {
    unsigned long long high, low;
    Wide(long long x = 0) : high(x < 0 ? ~0ULL : 0), low(x) {}
    Wide(unsigned long long h, unsigned long long l) : high(h), low(l) {}
    bool operator==(Wide y) const { return high == y.high && low == y.low; }
    bool operator!=(Wide y) const { return !(*this == y); }
    bool operator<(Wide y) const {
        return high == y.high ? low < y.low : (long long)high < (long long)y.high;
    }
    bool operator>(Wide y) const { return y < *this; }
    bool operator<=(Wide y) const { return !(y < *this); }
    bool operator>=(Wide y) const { return !(*this < y); }
    Wide operator&(Wide y) const { return Wide(high & y.high, low & y.low); }
    Wide operator|(Wide y) const { return Wide(high | y.high, low | y.low); }
    Wide operator^(Wide y) const { return Wide(high ^ y.high, low ^ y.low); }
    Wide operator<<(Wide y) const {
        if (y.low >= 64) return Wide(low << (y.low - 64), 0);
        return Wide(high << y.low | low >> 1 >> (63 - y.low), low << y.low);
    }
    Wide operator>>(Wide y) const {
        if (y.low >= 64) return Wide((long long)high >> (y.low - 64));
        return Wide((long long)high >> y.low, low >> y.low | high << 1 << (63 - y.low));
    }
    Wide operator+(Wide y) const { return Wide(high + y.high + (low + y.low < low), low + y.low); }
    Wide operator-() const { return Wide(~high, ~low) + 1; }
    Wide operator-(Wide y) const { return *this + -y; }
    Wide operator*(Wide y) const {
        unsigned long long a = low >> 32, b = low << 32 >> 32, c = y.low >> 32, d = y.low << 32 >> 32;
        return Wide(high * y.low + low * y.high + a * c, b * d) + ((Wide(0, a * d) + Wide(0, b * c)) << 32);
    }
    Wide operator/(Wide y) const {
        if (*this < 0) return -(-*this / y);
        if (y < 0) return -(*this / -y);
        if (high == 0 && y.high == 0) return Wide(0, low / y.low);
        Wide quotient, rest;
        for (int bit = 126; bit >= 0; bit--) {
            rest = rest + rest + ((*this >> bit) & 1);
            quotient = quotient + quotient + (rest >= y);
            if (rest >= y) rest = rest - y;
        }
        return quotient;
    }
    Wide operator%(Wide y) const { return *this - *this / y * y; }
};";
