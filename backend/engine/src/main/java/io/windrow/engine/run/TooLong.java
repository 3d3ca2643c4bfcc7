package io.windrow.engine.run;

/** What a run with a token budget does with a sample that exceeds the budget on its own. */
public enum TooLong {
    DROP,
    ALONE
}
