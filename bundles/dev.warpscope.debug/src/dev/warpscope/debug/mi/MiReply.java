package dev.warpscope.debug.mi;

/** A successful reply: its fields, and the console and log text that the command printed. */
public record MiReply(MiFields fields, String console) {
}
