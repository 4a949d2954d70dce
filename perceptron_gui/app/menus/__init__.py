"""Every command of the window, one record each and one module a menu."""
