package com.example

class Launcher {
    fun start() = Feed().render(0)
}
