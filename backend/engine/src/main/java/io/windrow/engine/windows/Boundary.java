package io.windrow.engine.windows;

import io.windrow.engine.spec.Doc;

@Doc("What becomes of a window that leaves its group; by default drop.")
public enum Boundary {
    DROP,
    PAD,
    ERROR
}
