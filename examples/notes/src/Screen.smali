.class public Lcom/example/notes/Screen;
.super Ljava/lang/Object;

.method public static show(Lcom/example/notes/Store;)V
    .registers 4
    invoke-virtual {p0}, Lcom/example/notes/Store;->count()I
    move-result v0
    const/4 v1, 0
    :next
    if-ge v1, v0, :done
    invoke-virtual {p0, v1}, Lcom/example/notes/Store;->get(I)Ljava/lang/String;
    move-result-object v2
    invoke-static {v2}, Lcom/example/notes/Screen;->line(Ljava/lang/String;)V
    add-int/lit8 v1, v1, 1
    goto :next
    :done
    return-void
.end method

.method public static line(Ljava/lang/String;)V
    .registers 2
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v0, p0}, Ljava/io/PrintStream;->println(Ljava/lang/String;)V
    return-void
.end method
