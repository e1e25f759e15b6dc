package standin;

import java.util.regex.Pattern;

/** The lines that the two readers of rules take. Any other fails the build. */
final class Syntax {
    private static final String CLASS = "L(?!/)[-\\w$/ \\x{a0}-\\x{fefe}]+(?<!/);";
    private static final String TYPE = "\\[*(?:[ZBCSIJFD]|" + CLASS + ")";
    /** R8's HumanReadableArtProfileParser, which is fatal only for a startup profile. */
    private static final Pattern R8 =
            Pattern.compile("\\s*(?:#.*)?|(?:\\[*" + CLASS + "|(?:([HSP])(?![HSP]*\\1))*" + CLASS
                    + "->[^(#]+\\((?:" + TYPE + ")*\\)(?:V|" + TYPE + ")(?:\\+.*)?)(?:\\s*#.*)?");
    /** profgen's parseRule, which passes over any line that starts with a bracket. */
    private static final Pattern PROFGEN =
            Pattern.compile("\\s*|[#\\[].*|[L*?][^;()#]*(?:;(?:\\s.*)?)?"
                    + "|[HSP]+[L*?][^;()#]*;?->[^;()#]+\\([^()#]*\\)[^;()#\\s]*;?(?:\\+.*|\\s*)");

    private Syntax() {}

    static boolean r8Accepts(String line) {
        return R8.matcher(line).matches();
    }

    static boolean profgenAccepts(String line) {
        return PROFGEN.matcher(line).matches();
    }
}
