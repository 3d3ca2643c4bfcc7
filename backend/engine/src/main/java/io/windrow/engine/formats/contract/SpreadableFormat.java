package io.windrow.engine.formats.contract;

import java.io.IOException;

/** A format whose import can be spread over many machines. */
public interface SpreadableFormat extends Format {
    @Override
    SeparateRecordings read(Reading reading) throws IOException;
}
