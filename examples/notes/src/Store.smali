.class public Lcom/example/notes/Store;
.super Ljava/lang/Object;

.field private notes:Ljava/util/ArrayList;

.method public constructor <init>()V
    .registers 2
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    new-instance v0, Ljava/util/ArrayList;
    invoke-direct {v0}, Ljava/util/ArrayList;-><init>()V
    iput-object v0, p0, Lcom/example/notes/Store;->notes:Ljava/util/ArrayList;
    return-void
.end method

.method public add(Ljava/lang/String;)V
    .registers 3
    iget-object v0, p0, Lcom/example/notes/Store;->notes:Ljava/util/ArrayList;
    invoke-virtual {v0, p1}, Ljava/util/ArrayList;->add(Ljava/lang/Object;)Z
    return-void
.end method

.method public count()I
    .registers 2
    iget-object v0, p0, Lcom/example/notes/Store;->notes:Ljava/util/ArrayList;
    invoke-virtual {v0}, Ljava/util/ArrayList;->size()I
    move-result v0
    return v0
.end method

.method public get(I)Ljava/lang/String;
    .registers 3
    iget-object v0, p0, Lcom/example/notes/Store;->notes:Ljava/util/ArrayList;
    invoke-virtual {v0, p1}, Ljava/util/ArrayList;->get(I)Ljava/lang/Object;
    move-result-object v0
    check-cast v0, Ljava/lang/String;
    return-object v0
.end method

.method public clear()V
    .registers 2
    iget-object v0, p0, Lcom/example/notes/Store;->notes:Ljava/util/ArrayList;
    invoke-virtual {v0}, Ljava/util/ArrayList;->clear()V
    return-void
.end method
