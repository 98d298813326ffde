extends CharacterBody3D


func _physics_process(_delta):
	move_and_slide()
