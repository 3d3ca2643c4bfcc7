package io.windrow.engine.streams.messages;

/** A definition or a message that cannot be decoded. The text is a clause with no full stop. */
public final class Undecodable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Undecodable(String problem) {
        super(problem, null, false, false);
    }
}
