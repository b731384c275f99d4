package dev.xcheck.mutation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Records and collections in a file, with each distinct value stored once: one dump is mostly the last one again. The
 * project has no text form for a trace.
 */
final class DataFile {
    private enum Kind {
        TEXT,
        BOOLEAN,
        CHAR,
        INT,
        LONG,
        TYPE,
        CONSTANT,
        RECORD,
        COMMAND,
        OPTIONAL,
        OPTIONAL_LONG,
        LIST,
        SET,
        MAP,
        ENTRY
    }

    /** A value is a kind with one text, one number, or the places of earlier values. */
    private record Cell(Kind kind, Object content) {}

    private static final List<Kind> KINDS = List.of(Kind.values());

    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private static final ClassValue<Constructor<?>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            try {
                return type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new));
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    private final Map<Cell, Integer> places = new HashMap<>();
    private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
    private final DataOutputStream out;

    private DataFile(DataOutputStream out) {
        this.out = out;
    }

    static void write(Path file, Object value) throws IOException, ReflectiveOperationException {
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            new DataFile(out).place(value);
        }
    }

    private int place(Object value) throws IOException, ReflectiveOperationException {
        Integer place = seen.get(value);
        if (place == null) {
            Cell cell = cell(value);
            place = places.get(cell);
            if (place == null) {
                place = places.size();
                places.put(cell, place);
                write(cell);
            }
            seen.put(value, place);
        }
        return place;
    }

    private Cell cell(Object value) throws IOException, ReflectiveOperationException {
        if (value instanceof String) {
            return new Cell(Kind.TEXT, value);
        } else if (value instanceof Boolean flag) {
            return new Cell(Kind.BOOLEAN, flag ? 1L : 0L);
        } else if (value instanceof Character letter) {
            return new Cell(Kind.CHAR, (long) letter);
        } else if (value instanceof Number number) {
            return new Cell(value instanceof Long ? Kind.LONG : Kind.INT, number.longValue());
        } else if (value instanceof Class<?> type) {
            return composite(Kind.TYPE, List.of(type.getName()));
        } else if (value instanceof Enum<?> constant) {
            return composite(Kind.CONSTANT, List.of(constant.getDeclaringClass(), constant.name()));
        } else if (value instanceof Step.Command command) {
            return composite(Kind.COMMAND, List.of(command.client(), command.words(), command.lua()));
        } else if (value instanceof Optional<?> optional) {
            return composite(Kind.OPTIONAL, optional.stream().toList());
        } else if (value instanceof OptionalLong optional) {
            return composite(Kind.OPTIONAL_LONG, optional.stream().boxed().toList());
        } else if (value instanceof Collection<?> items) {
            return composite(value instanceof Set ? Kind.SET : Kind.LIST, items);
        } else if (value instanceof Map<?, ?> map) {
            return composite(Kind.MAP, map.entrySet());
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return composite(Kind.ENTRY, List.of(entry.getKey(), entry.getValue()));
        }
        if (!value.getClass().isRecord()) {
            throw new IllegalArgumentException("cannot store a " + value.getClass());
        }
        List<Object> parts = new ArrayList<>(List.of(value.getClass()));
        for (RecordComponent component : COMPONENTS.get(value.getClass())) {
            parts.add(component.getAccessor().invoke(value));
        }
        return composite(Kind.RECORD, parts);
    }

    private Cell composite(Kind kind, Collection<?> parts) throws IOException, ReflectiveOperationException {
        List<Integer> earlier = new ArrayList<>(parts.size());
        for (Object part : parts) {
            earlier.add(place(part));
        }
        return new Cell(kind, earlier);
    }

    private void write(Cell cell) throws IOException {
        out.write(KINDS.indexOf(cell.kind()));
        if (cell.content() instanceof String text) {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        } else if (cell.content() instanceof List<?> earlier) {
            out.writeInt(earlier.size());
            for (Object place : earlier) {
                out.writeInt((Integer) place);
            }
        } else {
            out.writeLong((Long) cell.content());
        }
    }

    static Object read(Path file) {
        try {
            ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file));
            List<Object> values = new ArrayList<>();
            while (in.hasRemaining()) {
                values.add(read(KINDS.get(in.get()), in, values));
            }
            return values.get(values.size() - 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(file + " was recorded by other code: record again", e);
        }
    }

    private static Object read(Kind kind, ByteBuffer in, List<Object> earlier) throws ReflectiveOperationException {
        return switch (kind) {
            case TEXT -> {
                byte[] bytes = new byte[in.getInt()];
                in.get(bytes);
                yield new String(bytes, UTF_8);
            }
            case BOOLEAN -> Boolean.valueOf(in.getLong() != 0);
            case CHAR -> Character.valueOf((char) in.getLong());
            case INT -> Integer.valueOf((int) in.getLong());
            case LONG -> Long.valueOf(in.getLong());
            case TYPE -> Class.forName((String) parts(in, earlier)[0]);
            case CONSTANT -> {
                Object[] parts = parts(in, earlier);
                yield ((Class<?>) parts[0]).getField((String) parts[1]).get(null);
            }
            case RECORD -> {
                Object[] parts = parts(in, earlier);
                yield CONSTRUCTORS.get((Class<?>) parts[0]).newInstance(Arrays.copyOfRange(parts, 1, parts.length));
            }
            case COMMAND -> {
                Object[] parts = parts(in, earlier);
                yield new Step.Command(
                        (Integer) parts[0],
                        ((List<?>) parts[1]).stream().map(Bytes.class::cast).toList(),
                        ((Optional<?>) parts[2]).map(Lua.class::cast));
            }
            case OPTIONAL -> Arrays.stream(parts(in, earlier)).findFirst();
            case OPTIONAL_LONG ->
                Arrays.stream(parts(in, earlier)).mapToLong(Long.class::cast).findFirst();
            case LIST -> List.of(parts(in, earlier));
            case SET -> Set.of(parts(in, earlier));
            case MAP -> Map.ofEntries(Arrays.stream(parts(in, earlier)).toArray(Map.Entry<?, ?>[]::new));
            case ENTRY -> {
                Object[] parts = parts(in, earlier);
                yield Map.entry(parts[0], parts[1]);
            }
        };
    }

    private static Object[] parts(ByteBuffer in, List<Object> earlier) {
        Object[] parts = new Object[in.getInt()];
        Arrays.setAll(parts, i -> earlier.get(in.getInt()));
        return parts;
    }
}
