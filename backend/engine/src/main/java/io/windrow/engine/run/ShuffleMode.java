package io.windrow.engine.run;

/** How a run orders the samples of each epoch. Runs store the name. */
public enum ShuffleMode {
    FULL,
    BLOCK,
    NONE
}
