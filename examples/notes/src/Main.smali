.class public Lcom/example/notes/Main;
.super Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    .registers 3
    new-instance v0, Lcom/example/notes/Store;
    invoke-direct {v0}, Lcom/example/notes/Store;-><init>()V
    const-string v1, "Buy milk"
    invoke-virtual {v0, v1}, Lcom/example/notes/Store;->add(Ljava/lang/String;)V
    invoke-static {v0}, Lcom/example/notes/Screen;->show(Lcom/example/notes/Store;)V
    return-void
.end method
