package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.Locale;

/** The error texts that several commands share. */
final class Errors {
    static final String SYNTAX = "ERR syntax error";
    static final String NOT_INTEGER = "ERR value is not an integer or out of range";
    static final String BAD_ID = "ERR Invalid stream ID specified as stream command argument";
    static final String WRONG_TYPE = "WRONGTYPE Operation against a key holding the wrong kind of value";
    static final String NO_SUCH_KEY = "ERR no such key";

    private static final int LONGEST_ECHO = 128;

    private Errors() {}

    static String arity(String command) {
        return "ERR wrong number of arguments for '" + command.toLowerCase(Locale.ROOT) + "' command";
    }

    static String noKeyOrGroup(Bytes key, Bytes group) {
        return "NOGROUP No such key " + quote(key) + " or consumer group " + quote(group);
    }

    static String unknownCommand(List<Bytes> words, boolean terse) {
        String error = "ERR unknown command " + quote(words.get(0), LONGEST_ECHO);
        StringBuilder arguments = new StringBuilder();
        for (int i = 1; i < words.size() && arguments.length() < LONGEST_ECHO; i++) {
            arguments
                    .append(quote(words.get(i), LONGEST_ECHO - arguments.length()))
                    .append(' ');
        }
        return terse && words.size() == 1 ? error : error + ", with args beginning with: " + arguments;
    }

    static String unknownSubcommand(List<Bytes> words) {
        return "ERR unknown subcommand " + pointToHelp(words);
    }

    static String subcommandSyntax(List<Bytes> words) {
        return "ERR unknown subcommand or wrong number of arguments for " + pointToHelp(words);
    }

    private static String pointToHelp(List<Bytes> words) {
        return quote(words.get(1), LONGEST_ECHO) + ". Try " + words.get(0).keyword() + " HELP.";
    }

    static String quote(Bytes word) {
        return quote(word, word.length());
    }

    private static String quote(Bytes word, int longest) {
        String text = word.beforeNul();
        return "'" + text.substring(0, Math.min(longest, text.length())) + "'";
    }
}
