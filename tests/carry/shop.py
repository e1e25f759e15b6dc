"""A small app in smali, and its refactorings. All builds are assembled by one JVM."""

import re
import subprocess
from pathlib import Path

from support import skip, tool

JARS = Path("/usr/share/java")
ASSEMBLER = """
import org.jf.smali.*;

class Assemble {
    public static void main(String[] folders) throws Exception {
        for (String folder : folders) {
            SmaliOptions options = new SmaliOptions();
            options.outputDexFile = folder + ".dex";
            if (!Smali.assemble(options, folder))
                System.exit(1);
        }
    }
}
"""


def method(declaration, *statements, line=None):
    body = "".join(f"    {statement}\n" for statement in statements)
    start = f"    .line {line}\n" if line else ""
    return f".method public {declaration}\n.locals 2\n{start}{body}    return-void\n.end method\n"


def say(text):
    return (f'const-string v0, "{text}"\n'
            "    invoke-static {v0}, Landroid/os/Trace;->beginSection(Ljava/lang/String;)V")


def call(name):
    return f"invoke-static {{}}, {name}"


def post(name):
    return (f"new-instance v0, {name}\n    invoke-direct {{v0}}, {name}-><init>()V\n"
            "    invoke-interface {v0}, Ljava/lang/Runnable;->run()V")


def klass(name, *methods):
    return f".class public {name}\n.super Ljava/lang/Object;\n" + "".join(methods)


def runnable(name, *statements):
    return klass(name, ".implements Ljava/lang/Runnable;\n", method("constructor <init>()V"),
                 method("run()V", *statements))


def lambda_of(number):
    return f"Lshop/Cart$$ExternalSyntheticLambda{number};"


TOTAL = "Lshop/Cart;->total()V"
SYNC = "Lshop/Cart;->sync()V"
TOTAL_BODY = (say("sum"), say("tax"), "mul-int v1, v1, v1", say("round"))
ITEM = [method("price()V", say("price"), say("currency")), method("label()V", say("label"))]


def app(lambdas=("open", "close"), tasks=("load", "save"), total=("total",), body=TOTAL_BODY,
        total_class="Lshop/Cart;"):
    """Each lambda and task is numbered by its place, as a compiler would."""
    totals = [method(f"static {name}()V", *body) for name in total]
    elsewhere = total_class != "Lshop/Cart;"
    return [
        klass("Lshop/Main;", method("static start()V", call("Lshop/Cart;->show()V"),
                                    *[call(f"{total_class}->{name}()V") for name in total[:1]
                                      if len(total) == 1]),
              *totals * elsewhere),
        klass("Lshop/Cart;",
              method("static show()V", *[post(lambda_of(n)) for n in range(len(lambdas))], line=10),
              method("static sync()V", *[post(f"Lshop/Cart${n + 1};") for n in range(len(tasks))],
                     line=20),
              method("static add(Lshop/Item;)V", say("add"), line=30),
              *totals * (not elsewhere),
              *[method(f"static lambda$show${n}()V", say(word), line=11 + n)
                for n, word in enumerate(lambdas)]),
        klass("Lshop/Item;", *ITEM),
        *[runnable(lambda_of(n), call(f"Lshop/Cart;->lambda$show${n}()V"))
          for n in range(len(lambdas))],
        *[runnable(f"Lshop/Cart${n + 1};", say(word), say(word + "ed"))
          for n, word in enumerate(tasks)],
    ]


def replaced(classes, *pairs):
    for old, new in pairs:
        classes = [text.replace(old, new) for text in classes]
    return classes


def minified(classes):
    """The classes with short names, and their mapping."""
    classes, mapping = list(classes), ""
    for number in range(len(classes)):
        name, short = re.match(r"\.class public L(.*);", classes[number])[1], f"a{number}"
        mapping += f"{name.replace('/', '.')} -> {short}:\n"
        classes = replaced(classes, (f"L{name};", f"L{short};"))
        for place, own in enumerate(re.findall(r"static (\S+)\(\)V", classes[number])):
            mapping += f"    void {own}() -> m{place}\n"
            classes = replaced(classes, (f"L{short};->{own}(", f"L{short};->m{place}("))
            classes[number] = classes[number].replace(f"static {own}(", f"static m{place}(")
    return classes, mapping


OTHER_BODY = ("new-array v0, v1, [I", "monitor-enter v0", call("Ljava/lang/System;->gc()V"))


def with_items(*classes):
    return [text for text in app() if not text.startswith(".class public Lshop/Item;")] + [*classes]


def with_total(*statements, beside="", others=()):
    """The app with another body in total(), more methods in its class, and more classes."""
    classes = app(body=statements)
    return [classes[0], classes[1] + beside, *classes[2:], *others]


def reel(result, *statements):
    return method(f"next()L{result};", *statements)


def bridge(result, target):
    return method(f"bridge synthetic next()L{result};",
                  f"invoke-virtual {{p0}}, Lshop/Reel;->next()L{target};")


def utility(name, *words):
    return klass(f"Lshop/{name};", *[method(f"static {word}()V", say(word), say(name), say("done"))
                                     for word in words])


def lettered(*words):
    """A minified app. Each word is a class, and the letters are given in the order of the words."""
    return [klass(f"Lq/{letter};", *[method(f"static {own}()V", say(word + part), say(part + word))
                                     for own, part in zip("ab", parts)])
            for letter, (word, parts) in zip("abcdefgh", words)]


LOG = "Lshop/Cart;->log()V"
STAGES = ("fetch", "weigh", "rebate", "tax", "round", "print")
FIVE = [(word, "xy") for word in ("cart", "item", "shelf", "till", "user")]
WRAPPERS = {
    **{build: with_total(call(f"Lshop/Cart;->{name}()V"),
                         beside=method(f"static {name}()V", *TOTAL_BODY))
       for build, name in [("extracted", "amount"), ("extracted-renamed", "due")]},
    "overload": with_total("invoke-static {v1}, Lshop/Cart;->total(Z)V",
                           beside=method("static total(Z)V", *TOTAL_BODY, say("gross"))),
    "jvm-overloads": with_total(
        "invoke-static {v1, v1}, Lshop/Cart;->total$default(ZI)V",
        beside=method("static total$default(ZI)V", "and-int/lit8 v1, v1, 1",
                      "invoke-static {v1}, Lshop/Cart;->total(Z)V")
        + method("static total(Z)V", *TOTAL_BODY)),
    "default": [replaced(app(), ("total()V", "total$default(ZI)V"))[0],
                replaced(app(), ("total()V", "total(Z)V"))[1]
                + method("static total$default(ZI)V", "invoke-static {v1}, Lshop/Cart;->total(Z)V"),
                *app()[2:]],
    "helper": with_total(say("sum"), call("Lshop/Cart;->tax()V"), call(LOG), call(SYNC),
                         beside=method("static tax()V", *TOTAL_BODY[1:])
                         + method("static log()V", say("log"), say("flush"))),
    "delegate": with_total(
        "invoke-interface {v0}, Lshop/Pricing;->price()V",
        others=[klass("Lshop/Pricing;", ".method public abstract price()V\n.end method\n"),
                klass("Lshop/Retail;", method("price()V", *TOTAL_BODY)),
                klass("Lshop/Free;", method("price()V", say("free"), say("gift")))]),
    "overload-grown": with_total("invoke-static {v1}, Lshop/Cart;->total(Z)V", beside=method(
        "static total(Z)V", *TOTAL_BODY, *map(say, STAGES[:3] + STAGES[5:]))),
    "cached": with_total(call("Lshop/Cart;->cached()V"), beside=method(
        "static cached()V", *[say(f"cache {n}") for n in range(9)], call("Lshop/Cart;->compute()V"))
        + method("static compute()V", *TOTAL_BODY)),
    "runnable": with_total("invoke-interface {v0}, Ljava/lang/Runnable;->run()V",
                           others=[runnable("Lshop/Task;", *TOTAL_BODY)]),
    "cold-overload": with_total(say("sum"), beside=method("static total(I)V", say("cold"))),
    "cold-overload-called": with_total(say("sum"), "invoke-static {v1}, Lshop/Cart;->total(I)V",
                                       beside=method("static total(I)V", say("cold"))),
    "item-forwards": with_items(
        klass("Lshop/Item;", *[
            method(f"{name}()V", f"invoke-interface {{v0}}, Lshop/Ware;->{name}()V")
            for name in ("price", "label")]),
        klass("Lshop/Ware;", *[f".method public abstract {name}()V\n.end method\n"
                               for name in ("price", "label")]),
        klass("Lshop/RealItem;", *ITEM)),
    "long": with_total(*[say(f"{word} {step}") for word in STAGES for step in "123"]),
    "long-in-stages": with_total(
        *[call(f"Lshop/Cart;->{word}()V") for word in STAGES],
        beside="".join(method(f"static {word}()V", *[say(f"{word} {step}") for step in "123"])
                       for word in STAGES)),
    "in-lambda": with_total(post("Lshop/Cart$3;"), others=[runnable("Lshop/Cart$3;", *TOTAL_BODY)]),
    "other-work": with_total(call(LOG), beside=method("static log()V", say("log"), say("flush"))),
    "reel": [*app(), klass("Lshop/Reel;", reel("java/lang/Object", say("wind")))],
    "reel-narrowed": [*app(), klass("Lshop/Reel;", reel("java/lang/String", *OTHER_BODY),
                                    bridge("java/lang/Object", "java/lang/String"))],
    "siblings": [*app(), *[klass(f"Lshop/{name};", method("ship()V", say("pack"), say("post")))
                           for name in ("Box", "Bag")]],
    "siblings-pulled-up": [*app(), klass("Lshop/Box;"), klass("Lshop/Bag;"),
                           klass("Lshop/Parcel;", method("ship()V", say("pack"), say("post")))],
}
BUILDS = {
    **WRAPPERS,
    "moved-rewritten": replaced(with_items(klass("Lshop/Item;", *[
        method(f"{name}()V", *OTHER_BODY) for name in ("price", "label")])), ("Lshop/", "Lstore/")),
    "inner-package": [*app(), klass("Lshop/ui/Page;", method("draw()V", say("draw")))],
    "inner-package-rewritten": replaced(
        [*app(), *[klass(f"L{package}/Page;", method("draw()V", *OTHER_BODY))
                   for package in ("shop/ui", "vendor")]], ("Lshop/", "Lstore/")),
    "signature-rewritten": replaced(app(body=OTHER_BODY), ("total()V", "total(Z)V")),
    "utility": [*app(), utility("Utils", "gcd", "lcm", "round", "clamp", "sort", "copy")],
    "utility-split": [*app(), utility("Primes", "gcd", "lcm"), utility("Digits", "round", "clamp"),
                      utility("Arrays", "sort", "copy")],
    "utility-replaced": [*app(), utility("Utils", "lcm", "round", "clamp", "sort", "copy"),
                         klass("Lshop/Primes;", method("gcd()V", "nop"))],
    **{package: [*app(), *[klass(f"L{package}/{name};", method("constructor <init>()V"),
                                 method(f"{package}{name}()V", *body))
                           for name in ("Adapter", "Presenter", "Utils")]]
       for package, body in [("chat", [say("hello")]), ("pay", OTHER_BODY)]},
    **{build: [*lettered(*words), runnable("Lq/Worker;", *body) + method("static a()V")]
       for build, words, body in [("worker", FIVE, [say("work")]),
                                  ("worker-rewritten", FIVE[::-1], OTHER_BODY)]},
    **{build: [klass(f"Lshop/{word.title()};", *[
        method(f"static {letter}()V", say(word + part), *extra)
        for letter, part in zip("abc", parts)]) for word, _ in FIVE]
       for build, parts, extra in [("members", "xy", []), ("members-anew", "wxy", ["nop"])]},
    "lettered": lettered(*FIVE),
    "lettered-anew": lettered(("bag", "xy"), ("cart", "yx"), ("item", "xy"), *FIVE[3:]),
    "first": app(),
    "moved": replaced(app(), ("Lshop/", "Lstore/front/")),
    "class": replaced(app(), ("Lshop/Item;", "Lshop/Product;")),
    "outer": replaced(app(), ("Lshop/Cart", "Lshop/Basket")),
    "method": app(total=["amount"]),
    "method-again": app(total=["due"]),
    "edited": app(total=["amount"], body=(say("sum"), say("tax"), say("discount"), say("floor"))),
    "signature": replaced(app(), ("total()V", "total(Z)V")),
    "other-class": app(total_class="Lshop/Main;"),
    "lambda-added": app(lambdas=["hide", "open", "close"]),
    "lambda-removed": app(lambdas=["close"]),
    "lambda-replaced": app(lambdas=["hide", "close"]),
    "lambda-edited": app(lambdas=["open up", "close"]),
    "task-added": app(tasks=["check", "load", "save"]),
    "tasks-swapped": app(tasks=["save", "load"]),
    "methods-swapped": replaced(app(), ("price()", "x()"), ("label()", "price()"),
                                ("x()", "label()")),
    "name-reused": [*app(total=["amount"])[:1],
                    app(total=["amount"])[1] + method("static total()V", *OTHER_BODY), *app()[2:]],
    "interface": with_items(klass("Lshop/RealItem;", ".implements Lshop/Item;\n", *ITEM),
                            klass("Lshop/Item;",
                                  ".method public abstract price()V\n.end method\n")),
    "twins": app(total=["left", "right"]),
    "unlike": replaced(app(total=["sweep"], body=OTHER_BODY),
                       (call("Lshop/Cart;->sweep()V"), "nop")),
}
SHRUNK = {
    "shrunk": app(),
    "shrunk-extracted": WRAPPERS["extracted"],
    "shrunk-moved": replaced(app(), ("Lshop/", "Lstore/")),
    "shrunk-rewritten": [*app()[:-1], klass("Lshop/Cart$2;", method("run()V", *OTHER_BODY))],
    "shrunk-lambda-removed": app(lambdas=["close"]),
    "shrunk-next": replaced(app(total=["amount"], lambdas=["hide", "open", "close"])[::-1],
                            ("Lshop/Item;", "Lshop/Product;")),
}


def assemble(folder):
    """Writes NAME.dex for each build, and NAME.txt for a shrunk one's mapping."""
    builds = dict(BUILDS)
    for name, classes in SHRUNK.items():
        builds[name], mapping = minified(classes)
        (folder / f"{name}.txt").write_text(mapping)
    return assemble_each(folder, builds)


def assemble_each(folder, builds):
    if not (JARS / "smali.jar").exists():
        skip("libsmali-java is not installed")
    for name, classes in builds.items():
        (folder / name).mkdir()
        for number, text in enumerate(classes):
            (folder / name / f"{number}.smali").write_text(text)
    (folder / "Assemble.java").write_text(ASSEMBLER)
    jars = ":".join(str(JARS / f"{name}.jar")
                    for name in ("smali", "smali-util", "dexlib2", "guava", "antlr3-runtime"))
    subprocess.run([tool("java"), "-XX:TieredStopAtLevel=1", "-cp", jars, "Assemble.java", *builds],
                   cwd=folder, check=True)
    return folder
