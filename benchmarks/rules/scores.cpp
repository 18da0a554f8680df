// The dynamic programs that one would write for the games of scores.game: `scores GAME SIZE`.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
using namespace std;

static vector<int> row(int n) {
    vector<int> a(n);
    for (long long i = 0; i < n; i++) a[i] = i * i * 31 % 1009;
    return a;
}

static int coins(int n) {
    vector<int> s(n + 1);
    for (int i = 1; i <= n; i++) {
        s[i] = 1 - s[i - 1];
        if (i % 2 == 0) s[i] = max(s[i], i / 2 - s[i / 2]);
    }
    return s[n];
}

static int takes(int n) {
    vector<int> s(n + 1);
    for (int i = 1; i <= n; i++) {
        int best = INT_MIN;
        for (int k = 1; k <= min(i, 200); k++) best = max(best, k * k % 17 - s[i - k]);
        s[i] = best;
    }
    return s[n];
}

static int from_ends(int n) {
    vector<int> a = row(n);
    vector<vector<int>> s(n + 1, vector<int>(n + 1));
    for (int l = n - 1; l >= 0; l--)
        for (int r = l + 1; r <= n; r++) s[l][r] = max(a[l] - s[l + 1][r], a[r - 1] - s[l][r - 1]);
    return s[0][n];
}

static int piles(int n) {
    vector<int> a = row(n), sums(n + 1);
    for (int i = 0; i < n; i++) sums[i + 1] = sums[i] + a[i];
    vector<vector<int>> s(n + 1, vector<int>(n + 1));
    for (int i = n - 1; i >= 0; i--)
        for (int m = 1; m <= i + 1; m++) {
            int best = INT_MIN;
            for (int x = 1; x <= min(2 * m, n - i); x++)
                best = max(best, sums[i + x] - sums[i] - s[i + x][max(m, x)]);
            s[i][m] = best;
        }
    return s[0][1];
}

static int grid(int n) {
    vector<vector<int>> s(n + 1, vector<int>(n + 1));
    for (int x = 0; x <= n; x++)
        for (int y = 0; y <= n; y++) {
            int best = x + y > 0 ? INT_MIN : 0;
            if (x > 0) best = max(best, x * y % 7 - s[x - 1][y]);
            if (y > 0) best = max(best, (x + y) % 5 - s[x][y - 1]);
            if (x > 0 && y > 0) best = max(best, 3 - s[x - 1][y - 1]);
            s[x][y] = best;
        }
    return s[n][n];
}

int main(int, char** arguments) {
    string game = arguments[1];
    auto solve = game == "coins" ? coins : game == "takes" ? takes : game == "ends" ? from_ends : game == "piles" ? piles : grid;
    printf("%d\n", solve(atoi(arguments[2])));
}
