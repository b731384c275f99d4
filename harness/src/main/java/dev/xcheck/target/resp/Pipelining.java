package dev.xcheck.target.resp;

/** How far commands are sent ahead of their replies. */
public enum Pipelining {
    PIPELINED,
    /** One command a round trip: slow, but a crash loses no reply, so it shows which step is to blame. */
    ONE_BY_ONE
}
