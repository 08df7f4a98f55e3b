/* A learner for `proofs-check conform`. It samples until the box differs from its hypothesis, clears ones until the
 * point is a monomial, and adds that monomial. It declines the other three tasks. See ../implementing.md. */
#define _XOPEN_SOURCE 700
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int n, found;
static char *point, *monomials; /* the hypothesis h: `found` rows of n characters */

/* The box plus h, at the current point. */
static int residual(void) {
    char line[8];
    printf("? %s\n", point);
    fflush(stdout);
    if (!fgets(line, sizeof line, stdin)) exit(1);
    int value = line[0] == '1';
    for (int m = 0; m < found; m++) {
        int i = 0;
        while (i < n && monomials[m * n + i] <= point[i]) i++;
        value ^= i == n;
    }
    return value;
}

/* Clear `count` of the ones from `first` on, if the residual can stay 1. */
static int clear(int count, int first) {
    if (count == 0) return residual();
    for (int i = first; i < n; i++) {
        if (point[i] == '0') continue;
        point[i] = '0';
        if (clear(count - 1, i + 1)) return 1;
        point[i] = '1';
    }
    return 0;
}

static double field(const char *task, const char *key) {
    const char *at = strstr(task, key);
    return at ? atof(at + strlen(key)) : -1;
}

static void learn(const char *task) {
    int s = field(task, " sparsity="), d = field(task, " degree=");
    double p = 0.5, hit = field(task, " epsilon=");
    if (d >= 0) { /* Lemma 3 */
        int k = fmin(log2(s), d);
        if (d > 2 * k) p = 1 - (double)k / d;
        hit = pow(p, d - k) * pow(1 - p, k);
    }
    double draws = log(s / field(task, " delta=")) / hit;
    srand48(field(task, " seed="));
    n = field(task, " n=");
    point = calloc(n + 1, 1);
    monomials = calloc(s, n);
    found = 0;
    for (long misses = 0; found < s && misses < draws; misses++) {
        for (int i = 0; i < n; i++) point[i] = '0' + (drand48() < p);
        if (!residual()) continue;
        /* By Lemma 2, a point that no such step can lower is a monomial. */
        for (int count = 1; count <= log2(s + 1);) count = clear(count, 0) ? 1 : count + 1;
        memcpy(monomials + found++ * n, point, n);
        misses = -1;
    }
    printf("! 0");
    for (int m = 0; m < found; m++) {
        printf(" + 1");
        for (int i = 0; i < n; i++)
            if (monomials[m * n + i] == '1') printf("*x%d", i);
    }
    puts("");
    free(point);
    free(monomials);
}

int main(void) {
    char task[1024];
    while (fgets(task, sizeof task, stdin)) {
        if (strncmp(task, "learn ", 6) == 0) learn(task);
        else puts("! skip");
        fflush(stdout);
    }
}
